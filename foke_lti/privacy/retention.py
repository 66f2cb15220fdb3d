"""Deleting what has outlived the periods that an admin set. Without a period nothing goes."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from foke_lti.courses.models import Course, Member
from foke_lti.integration.connectors.choices import switch_off
from foke_lti.jobs.owed import Later, job
from foke_lti.lms.models import Institution
from foke_lti.privacy.erasure import remove
from foke_lti.privacy.models import Event, Leaver, Retention
from foke_lti.privacy.people import everyone
from foke_lti.privacy.uploads import EXPIRED, waiting_uploads, withdraw_uploads
from foke_lti.tutor.models import Conversation, Exchange, Prompt

# In the order of the admin's form.
COUNTED = {
    "chats": gettext_noop("Questions to tutors"),
    "uploads": gettext_noop("Waiting uploads"),
    "leavers": gettext_noop("People who left a course"),
    "courses": gettext_noop("People in unused courses"),
    "events": gettext_noop("Lines of the audit log"),
}
OF_PEOPLE = ("leavers", "courses")
MEMBERS_AT_ONCE, MEMBERS_A_TURN = 10, 500


def periods_of(institution: Institution) -> Retention:
    return Retention.objects.filter(pk=institution.pk).first() or Retention(institution=institution)


def overdue(periods: Retention) -> dict[str, QuerySet[Any]]:
    """By the period's name, for those that are set."""
    institution, now = periods.institution, timezone.now()
    people = everyone(institution)
    left = Leaver.objects.filter(member__active=False)
    rules = {
        "chats": lambda end: Exchange.objects.filter(
            conversation__member__in=people, asked_at__lt=end
        ),
        "uploads": lambda end: waiting_uploads(institution).filter(uploaded_at__lt=end),
        # A manager or an admin teaches without being on the roster, and so looks like a leaver.
        "leavers": lambda end: people.filter(
            id__in=left.filter(since__lt=end).values("member"), launched_as_teacher=False
        ),
        "courses": lambda end: people.filter(course__launched_on__lt=end.date()),
        "events": lambda end: institution.events.filter(at__lt=end),
    }
    days = {name: getattr(periods, name) for name in COUNTED}
    return {name: rules[name](now - timedelta(days=n)) for name, n in days.items() if n}


def counted(rows: dict[str, QuerySet[Any]]) -> list[tuple[str, int]]:
    return [(COUNTED[name], count) for name in rows if (count := rows[name].count())]


def apply_periods() -> None:
    """Leavers are noted also without a period, so that one which is set later has its dates."""
    Leaver.objects.filter(member__active=True).delete()
    new = Member.objects.filter(active=False).exclude(id__in=Leaver.objects.values("member"))
    noted = [Leaver(member_id=id) for id in new.values_list("id", flat=True)]
    Leaver.objects.bulk_create(noted, ignore_conflicts=True, batch_size=1000)
    expire.owe(*Retention.objects.values_list("pk", flat=True))


@job("slow")
def expire(institution_id: int) -> None:
    if not (periods := Retention.objects.filter(pk=institution_id).first()):
        return
    due, gone = overdue(periods), {}
    try:
        with transaction.atomic():
            gone = _expire_records(periods, due)
        for name in [each for each in due if each in OF_PEOPLE]:
            while batch := _remove_some(due[name], unused=name == "courses"):
                gone[name] = gone.get(name, 0) + batch
                if gone[name] >= MEMBERS_A_TURN:
                    raise Later
    finally:
        if facts := [(COUNTED[name], count) for name, count in gone.items() if count]:
            periods.institution.events.create(kind=Event.Kind.EXPIRY, facts=facts)


def _expire_records(periods: Retention, due: dict[str, QuerySet[Any]]) -> dict[str, int]:
    gone = {name: rows.count() for name, rows in due.items() if name not in OF_PEOPLE}
    if periods.chats:
        talks = list(due["chats"].values_list("conversation", flat=True).distinct())
        Prompt.objects.filter(exchange__in=due["chats"]).delete()
        due["chats"].delete()
        Conversation.objects.filter(id__in=talks, exchanges=None).delete()
    if periods.uploads:
        withdraw_uploads(due["uploads"], EXPIRED)
    if periods.events:
        due["events"].delete()
    return gone


@transaction.atomic
def _remove_some(members: QuerySet[Member], *, unused: bool) -> int:
    batch = list(members.order_by("course", "id")[:MEMBERS_AT_ONCE])
    # A connector goes on reading an unused course, and would bring everyone back.
    for course in Course.objects.filter(id__in={m.course_id for m in batch if unused}):
        switch_off(course, remove_results=False)
        withdraw_uploads(course.uploads.exclude(file=""), EXPIRED)
    remove(batch)
    return len(batch)
