"""Building a course's concept forest in a worker, and storing it."""

from django.db import transaction

from foke_core.forest.values import Forest
from foke_lti.courses.annotation import question_texts, tag_course
from foke_lti.courses.models import Concept, Course, Prerequisite
from foke_lti.courses.signals import course_changed
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.jobs.owed import job


@job("slow")
def build_map(course_id: int) -> None:
    from foke_core.annotation.discover import discover_concepts
    from foke_core.forest.build import build_forest

    if not (course := Course.objects.filter(id=course_id).first()):
        return
    encoder = CourseEncoder(course)
    if documents := [lesson.document for lesson in course.lessons.all()]:
        forest = build_forest(documents, encoder)
    else:
        proper = course.questions.filter(is_activity=False).select_related("version")
        questions = question_texts(proper.order_by("id"))
        forest = Forest(concepts=discover_concepts(questions, encoder) if questions else [])
    save_forest(course, forest)


@transaction.atomic
def save_forest(course: Course, forest: Forest) -> None:
    lessons = dict(course.lessons.values_list("name", "id"))
    rows = {
        concept.id: Concept(
            course=course,
            key=concept.id,
            name=concept.name,
            definition=concept.definition,
            position=position,
            sources=[source.model_dump() for source in concept.sources],
            lesson_id=lessons.get(concept.sources[0].lesson) if concept.sources else None,
            section=concept.sources[0].section if concept.sources else 0,
        )
        for position, concept in enumerate(forest.concepts)
    }
    Concept.objects.bulk_create(
        rows.values(),
        update_conflicts=True,
        unique_fields=["course", "key"],
        update_fields=["name", "definition", "position", "sources", "lesson", "section"],
    )
    for concept in forest.concepts:
        rows[concept.id].parent = rows[concept.parent] if concept.parent else None
    Concept.objects.bulk_update(rows.values(), ["parent"])

    gone = course.concepts.exclude(key__in=rows)
    gone.filter(kept=False).delete()
    gone.update(sources=[], lesson=None, parent=None, position=len(rows))

    Prerequisite.objects.filter(after__course=course).delete()
    Prerequisite.objects.bulk_create(
        Prerequisite(
            before=rows[link.before],
            after=rows[link.after],
            confidence=link.confidence,
            reason=link.reason,
        )
        for link in forest.prerequisites
    )
    course_changed.send(Course, course=course)
    tag_course.owe(course.id)
