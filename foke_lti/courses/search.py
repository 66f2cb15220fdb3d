"""Citations of the lessons that students may read."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, TypedDict

from foke_lti.courses.models import Course, Lesson
from foke_lti.courses.vectors import CourseEncoder

if TYPE_CHECKING:
    from foke_core.forest.search import PassageIndex


class Citation(TypedDict):
    lesson: int
    section: int
    heading: str
    text: str


def cite(course: Course, query: str, count: int) -> list[Citation]:
    from foke_core.tutoring.finding import best_passages

    lessons = tuple(course.lessons.filter(is_open=True).values_list("name", "id", "digest"))
    ids = {name: id for name, id, _ in lessons}
    return [
        Citation(
            lesson=ids[found.lesson], section=found.section, heading=found.heading, text=found.text
        )
        for found in best_passages(_index(course, lessons), query, count)
    ]


def still_open(course: Course, citations: Iterable[Citation]) -> list[tuple[Lesson, Citation]]:
    lessons = course.lessons.filter(is_open=True).defer("content").in_bulk()
    return [(lessons[found["lesson"]], found) for found in citations if found["lesson"] in lessons]


@lru_cache(maxsize=8)
def _index(course: Course, lessons: tuple[tuple[str, int, str], ...]) -> "PassageIndex":
    from foke_core.forest.search import PassageIndex

    encoder = CourseEncoder(course)
    rows = course.lessons.filter(id__in=[id for _, id, _ in lessons])
    index = PassageIndex([lesson.document for lesson in rows], encoder)
    encoder.remember = False
    return index
