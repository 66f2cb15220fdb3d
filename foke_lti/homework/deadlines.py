"""Until when, and how often, a student may hand in."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.models import Member
from foke_lti.homework.models import Extension, Homework, Mark, Submission
from foke_lti.learning.set_work import links_of
from foke_lti.prepared import Prepared


@dataclass(frozen=True)
class Terms:
    due_at: datetime | None
    closes_at: datetime | None
    attempts: int | None
    extended_at: datetime | None = None

    @property
    def closed(self) -> bool:
        return self.closes_at is not None and self.closes_at < timezone.now()

    @property
    def overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    def late(self, work: Submission) -> bool:
        if work.lms_late is not None and not self.extended_at:
            return work.lms_late
        return work.handed_in and self.due_at is not None and work.submitted_at > self.due_at


def class_terms(homework: Homework) -> Terms:
    return _terms(homework, Extension())


def terms_by_member(homework: Homework) -> dict[int, Terms]:
    """Any member's id is a key."""
    own = {each.member_id: _terms(homework, each) for each in homework.extensions.all()}
    return defaultdict(lambda: class_terms(homework), own)


def _later(own: datetime | None, everyones: datetime | None) -> datetime | None:
    """The class may since have been given longer than the extension."""
    return max(own, everyones) if own and everyones else own or everyones


def _terms(homework: Homework, own: Extension) -> Terms:
    due_at = _later(own.due_at, homework.link.due_at)
    closes_at = _later(own.closes_at, homework.closes_at)
    return Terms(
        due_at,
        closes_at and max(closes_at, due_at or closes_at),
        homework.attempts and homework.attempts + own.extra_attempts,
        own.granted_at,
    )


def own_due_dates(member: Member) -> dict[int, datetime | None]:
    links, own = links_of(member.course), _extensions(member.id)
    dated = (each for each in own if each.due_at and each.homework_id in links)
    return {each.homework_id: _later(each.due_at, links[each.homework_id].due_at) for each in dated}


def closed_to(member: Member) -> list[int]:
    past = _closed(member.course_id, timezone.now())
    own = {each.homework_id: each for each in _extensions(member.id)} if past else {}
    return [each.pk for each in past if _terms(each, own.get(each.pk) or Extension()).closed]


@Prepared
def _extensions(member_id: int) -> QuerySet[Extension]:
    return Extension.objects.filter(member=member_id)


@Prepared
def _closed(course_id: int, now: datetime) -> QuerySet[Homework]:
    rows = Homework.objects.filter(link__course=course_id, closes_at__lt=now)
    return rows.select_related("link").only("closes_at", "attempts", "link__due_at")


@dataclass(frozen=True)
class Position:
    """Where one student stands in one homework."""

    terms: Terms
    used: int  # attempts
    mark: Mark | None  # the last that was released
    refusal: str  # why they cannot hand in now


def position_of(homework: Homework, member: Member) -> Position:
    terms = terms_by_member(homework)[member.id]
    own = homework.submissions.filter(member=member, handed_in=True)
    used = own.exclude(text="", unread=False).count()  # a file that cannot be read costs nothing
    released = Mark.objects.filter(submission__in=own, released_at__isnull=False)
    mark = released.select_related("submission").last()
    last_release = released.exclude(way=Mark.Way.LMS).values_list("released_at", flat=True).last()
    if source := homework.pulled:
        refusal = _("This work is handed in in {lms}.").format(lms=source.lms)
    elif last_release and not (terms.extended_at and terms.extended_at > last_release):
        refusal = _("Your teacher has marked this already.")
    elif terms.closed:
        refusal = _("This has closed. Only your teacher can give you more time.")
    elif terms.attempts and used >= terms.attempts:
        refusal = _("You have used all your attempts.")
    else:
        refusal = ""
    return Position(terms, used, mark, refusal)
