"""Tells the map which of this layer's rows point to concepts, and whether students use it."""

from foke_lti.courses.map import ties
from foke_lti.courses.models import Course
from foke_lti.learning.models import Evidence, Link, Pace, Profile, Reading


def has_students_at_work(course: Course) -> bool:
    """Results from the LMS do not count: those students have not seen the map."""
    here = [Evidence.Source.PRACTICE, Evidence.Source.CHECK]
    return course.any_student_has(Reading.objects.all()) or course.any_student_has(
        Evidence.objects.filter(source__in=here)
    )


def tie_to_map() -> None:
    ties.TIES.append(ties.Tie(Reading, "member"))
    ties.TIES.append(ties.Tie(Pace, "course"))
    ties.TIES.append(ties.Tie(Link.concepts.through, "link", title="link__title"))
    ties.TIES.append(ties.Tie(Profile.topics.through, "profile"))
    ties.SIGNS_OF_USE.append(has_students_at_work)
