"""Citations of the lessons that students may read."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypedDict

from django.db.models import QuerySet

from foke_core.language.current import ENGLISH
from foke_lti.courses.models import Course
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

    lessons = course.lessons.filter(is_open=True)
    ids = dict(lessons.values_list("name", "id"))
    return [
        Citation(
            lesson=ids[found.lesson], section=found.section, heading=found.heading, text=found.text
        )
        for found in best_passages(index_of(course, lessons), query, count)
        if found.lesson in ids
    ]


def index_of(course: Course, rows: QuerySet[Any]) -> "PassageIndex":
    """Of lessons, or of other rows that have a `digest` and a `document`. For workers."""
    model: Any = rows.model
    return _index(course, course.material_language, model, tuple(rows.values_list("id", "digest")))


@lru_cache(maxsize=24)
def _index(
    course: Course, language: str, model: Any, versions: tuple[tuple[int, str], ...]
) -> "PassageIndex":
    from foke_core.forest.search import PassageIndex
    from foke_core.language.detection import language_of

    documents = [row.document for row in model.objects.filter(id__in=[id for id, _ in versions])]
    # An institution's shared trees need not be in the course's language.
    own = language_of(document.text for document in documents)
    encoder = CourseEncoder(course, language if own == ENGLISH else own)
    index = PassageIndex(documents, encoder)
    encoder.remember = False
    return index
