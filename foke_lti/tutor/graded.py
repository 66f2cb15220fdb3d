"""The graded work whose answers the tutor must keep. Higher layers add theirs to `OPEN_WORK`."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from foke_core.tutoring.values import GradedWork
from foke_lti.courses.models import Course, Member, Question

if TYPE_CHECKING:
    from foke_core.tutoring.quizzes import Quizzes

OPEN_WORK: list[Callable[[Member], Iterable[GradedWork]]] = []


def open_work(member: Member) -> list[GradedWork]:
    return [work for source in OPEN_WORK for work in source(member)]


def quizzes_of(course: Course) -> "Quizzes":
    """For workers. Any private question may be on a quiz that FOKE has not heard of."""
    return _quizzes(course, tuple(_private(course).values_list("version", "version__digest")))


def _private(course: Course) -> QuerySet[Question]:
    set_in_lms = Q(activity__pulled__takes_work=True, activity__pulled__shown=True)
    return course.questions.filter(Q(is_activity=False, is_open=False) | set_in_lms).order_by("id")


@lru_cache(maxsize=24)
def _quizzes(course: Course, versions: tuple[object, ...]) -> "Quizzes":
    from foke_core.tutoring.quizzes import Quizzes

    return Quizzes([row.content.stem for row in _private(course).select_related("version")])
