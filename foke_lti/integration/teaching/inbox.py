"""All that waits for a teacher's word, wherever in FOKE it arose."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from foke_lti.courses.access import members_of, students_of
from foke_lti.courses.models import MapState, Visit
from foke_lti.courses.review import decisions
from foke_lti.homework.models import Appeal, Mark, Submission
from foke_lti.integration.copying.consent import requests_for
from foke_lti.integration.models import Feed, Upload
from foke_lti.lms.models import Delivery
from foke_lti.tutor.drafts import drafts_of
from foke_lti.tutor.models import Exchange

LISTED = 20  # appeals or reports; the next come as these are dealt with


class Item(NamedTuple):
    sentence: str
    action: str
    address: str
    quote: str = ""  # a student's own words


class Tray(NamedTuple):
    title: str
    size: int
    items: list[Item]


def inbox_of(visit: Visit) -> list[Tray]:
    """The trays that hold anything, with those first in which a student waits."""
    listed = {
        _("Marking"): list(_marking(visit)),
        _("Proposals"): [] if visit.member.limited else list(_proposals(visit)),
        _("To sort out"): list(_troubles(visit)),
    }
    trays = [_appeals(visit), _reports(visit), *(Tray(t, len(i), i) for t, i in listed.items())]
    return [tray for tray in trays if tray.size]


def _appeals(visit: Visit) -> Tray:
    rows = Appeal.objects.filter(
        answered_at=None,
        submission__current=True,
        submission__member__in=students_of(visit, filtered=False),
    )
    first = rows.select_related("submission__member", "submission__homework__link")
    items = [
        Item(
            _("{student} asks you to look again at “{homework}”.").format(
                student=work.member.label, homework=work.homework.link.title
            ),
            pgettext("action", "Answer"),
            visit.url("submission", work.homework_id, work.member_id),
            appeal.reason,
        )
        for appeal in first.defer("submission__reading").order_by("made_at")[:LISTED]
        for work in [appeal.submission]
    ]
    return Tray(_("Appeals"), rows.count(), items)


def _reports(visit: Visit) -> Tray:
    """Never narrowed to a chosen group, which could give away who made one."""
    rows = Exchange.objects.filter(
        conversation__member__in=members_of(visit), report__isnull=False, report_read=False
    )
    said, address = _("A student reported a reply of “{tutor}”."), "reported-replies"
    latest = rows.order_by("-id").values_list("conversation__tutor__name", "report")
    items = [
        Item(said.format(tutor=tutor), pgettext("action", "Read"), visit.url(address), reason or "")
        for tutor, reason in latest[:LISTED]
    ]
    return Tray(pgettext("complaints", "Reports"), rows.count(), items)


def _marking(visit: Visit) -> Iterator[Item]:
    titles = dict(visit.course.links.values_list("id", "title"))
    # Each mark is looked up by its key: a join would read those of every course.
    released = Mark.objects.filter(id=OuterRef("mark")).values("released_at")
    rows = Submission.objects.alias(released_at=Subquery(released)).filter(
        homework__in=titles,
        current=True,
        released_at=None,
        member__in=students_of(visit, filtered=False),
    )
    piles = rows.values_list("homework").annotate(
        unmarked=Count("id", filter=Q(mark=None)), saved=Count("mark")
    )
    for id, unmarked, saved in piles.order_by("homework"):
        if count := unmarked:
            said = ngettext(
                "{count} answer to “{title}” waits for a mark.",
                "{count} answers to “{title}” wait for a mark.",
                count,
            )
        else:
            said = ngettext(
                "{count} mark for “{title}” is not released yet.",
                "{count} marks for “{title}” are not released yet.",
                count := saved,
            )
        action = pgettext("action", "Mark") if unmarked else pgettext("action", "Release")
        yield Item(said.format(count=count, title=titles[id]), action, visit.url("homework", id))


def _proposals(visit: Visit) -> Iterator[Item]:
    course, review = visit.course, pgettext("action", "Review")
    if count := sum(MapState.objects.filter(course=course).values_list("proposals", flat=True)):
        said = ngettext(
            "FOKE suggests {count} change to the map.",
            "FOKE suggests {count} changes to the map.",
            count,
        )
        yield Item(said.format(count=count), review, visit.url("map-proposed"))
    if count := decisions.waiting(course).filter(confidence__lt=decisions.UNSURE).count():
        said = ngettext(
            "FOKE is unsure what {count} question tests.",
            "FOKE is unsure what {count} questions test.",
            count,
        )
        yield Item(said.format(count=count), review, visit.url("review"))
    if count := drafts_of(course).filter(approved=False).count():
        said = ngettext(
            "{count} draft of new material waits for your approval.",
            "{count} drafts of new material wait for your approval.",
            count,
        )
        yield Item(said.format(count=count), review, visit.url("drafts"))
    for title in requests_for(visit.member).values_list("target__context__title", flat=True):
        said = _("A teacher of “{course}” asks to copy your material.")
        yield Item(said.format(course=title), _("Decide"), visit.url("overview"))


def _troubles(visit: Visit) -> Iterator[Item]:
    course, why = visit.course, _("See why")
    held = Delivery.objects.filter(
        column__context=course.context,
        state=Delivery.State.HELD,
        user_id__in=members_of(visit).values("user_id"),
    )
    if count := held.count():
        said = ngettext(
            "{count} grade has not reached the gradebook.",
            "{count} grades have not reached the gradebook.",
            count,
        )
        yield Item(said.format(count=count), why, visit.url("grades"))
    if visit.member.limited:
        return
    undecided = [Upload.State.READY, Upload.State.MATCHING]
    if count := course.uploads.filter(state__in=undecided).count():
        said = ngettext(
            "{count} uploaded file is not in the course yet.",
            "{count} uploaded files are not in the course yet.",
            count,
        )
        yield Item(said.format(count=count), _("Decide"), visit.url("uploads"))
    feed = Feed.objects.filter(course=course, is_on=True).first()
    if feed and feed.problem:
        yield Item(_("Quiz and assignment results are not syncing."), why, visit.url("feed"))
    if count := feed.held if feed else 0:
        said = ngettext(
            "{count} question from a quiz needs your choice before its results count.",
            "{count} questions from quizzes need your choice before their results count.",
            count,
        )
        yield Item(said.format(count=count), _("Choose"), visit.url("unsure-questions"))
