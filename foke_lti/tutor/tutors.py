"""A course's tutors, and the material that each may use."""

from django.db.models import QuerySet

from foke_lti.courses.models import Concept, Course, Lesson
from foke_lti.prepared import Prepared
from foke_lti.tutor.models import USUAL_NAME, SharedTree, Tutor

FIRST = "course"


def first_tutor(course: Course) -> Tutor:
    """Every course has this one. It also gives the hints, and talks about feedback."""
    if tutor := _first.first(course.id):
        tutor.course = course
    return tutor or course.tutors.get_or_create(key=FIRST, defaults={"name": USUAL_NAME})[0]


@Prepared
def _first(course_id: int) -> QuerySet[Tutor]:
    return Tutor.objects.filter(course=course_id, key=FIRST)


def tutors_of(course: Course) -> QuerySet[Tutor]:
    first_tutor(course)
    return course.tutors.all()


def lessons_of(tutor: Tutor) -> QuerySet[Lesson]:
    chosen = tutor.course.lessons if tutor.every_lesson else tutor.lessons
    return chosen.filter(is_open=True)


def places_of(concept: Concept) -> set[tuple[str, int]]:
    """The lessons and sections in which it is taught."""
    return {(source["lesson"], source["section"]) for source in concept.sources}


def shared_with(course: Course) -> QuerySet[SharedTree]:
    trees = SharedTree.objects.filter(institution__registrations__contexts=course.context_id)
    return trees.exclude(digest="").defer("upload", "content", "catalogue")


def trees_of(tutor: Tutor) -> QuerySet[SharedTree]:
    return shared_with(tutor.course).exclude(name__in=tutor.unshared)
