"""Keeping erased people out of what rosters, connectors and uploads bring in."""

from collections.abc import Iterable

from django.db.models import QuerySet

from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Member
from foke_lti.integration.models import Erased
from foke_lti.lms.models import Registration


def digest_of(registration: Registration, user_id: str) -> str:
    """Not keyed with FOKE's secret, since replacing that must not undo an erasure."""
    return digest(f"{registration.uuid}\n{user_id}")


def erased_among(course: Course, user_ids: Iterable[str]) -> set[str]:
    rows = Erased.objects.filter(registration__contexts=course.context_id)
    if not (digests := set(rows.values_list("digest", flat=True))):
        return set()
    registration = course.context.registration
    return {id for id in user_ids if digest_of(registration, id) in digests}


def not_erased(course: Course, members: Iterable[Member]) -> list[Member]:
    """Someone who opens FOKE after their erasure is a member again, whose past stays out."""
    members = list(members)
    erased = erased_among(course, (member.user_id for member in members))
    return [member for member in members if member.user_id not in erased]


def erasures_of(member: Member) -> QuerySet[Erased]:
    registration = member.course.context.registration
    return registration.erased.filter(digest=digest_of(registration, member.user_id))
