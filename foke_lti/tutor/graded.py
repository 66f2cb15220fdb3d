"""Higher layers say here which graded work is open, so that the tutor can keep its answers."""

from collections.abc import Callable, Iterable

from foke_core.tutoring.values import GradedWork
from foke_lti.courses.models import Member

OPEN_WORK: list[Callable[[Member], Iterable[GradedWork]]] = []


def open_work(member: Member) -> list[GradedWork]:
    return [work for source in OPEN_WORK for work in source(member)]
