"""Scores for the path, set practice and the opening check: work done, never mastery."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache, partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from foke_core.planning.completion import share_done
from foke_lti.courses.models import Course, Member
from foke_lti.jobs.owed import Later, job
from foke_lti.learning.history import Row
from foke_lti.learning.models import Completion, Evidence, Link
from foke_lti.learning.outline import open_questions_by_concept
from foke_lti.learning.set_work import links_for, links_of, shares_of
from foke_lti.learning.steps import steps_now
from foke_lti.lms import outbox
from foke_lti.prepared import upsert

# Canvas notifies a student of every comment.
COMMENT_INTERVAL = timedelta(hours=12)
PAUSE = timedelta(minutes=15)  # after which a student is taken to have stopped for now
COMMENT_STEPS = 3
IN_FOKE = {Evidence.Source.PRACTICE.value, Evidence.Source.CHECK.value}
SCORED = [Link.Kind.PATH, Link.Kind.PRACTICE, Link.Kind.CHECK]


def answered_among(rows: Iterable[Row], since: datetime | None = None) -> set[int]:
    """The questions that were answered in FOKE."""
    own = (row for row in rows if row.source in IN_FOKE)
    return {row.question for row in own if since is None or row.at >= since}


def update_completion(
    member: Member, rows: list[Row], *, path: float = 0, check: float = 0
) -> None:
    """`path` and `check` are the shares of those that they have done. No share falls."""
    stored, questions = shares_of(member), open_questions_by_concept(member.course)
    answered_since = cache(partial(answered_among, rows))
    for link, since in links_for(member).items():
        if link.kind not in SCORED or stored.get(link.id, 0) >= 1:
            continue
        if link.kind == Link.Kind.PRACTICE:
            counted = answered_since(since)
            share = share_done((questions.get(id, set()) for id in link.concepts), counted)
        else:
            share = check if link.kind == Link.Kind.CHECK else path
        if share > stored.get(link.id, 0):
            done = Completion(member=member, link_id=link.id, share=share)
            upsert([done], unique=["member", "link"], update=["share"])


def has_graded_work(course: Course) -> bool:
    return any(link.column and link.kind in SCORED for link in links_of(course).values())


@job("fast")
def report_completion(member_id: int) -> None:
    graded = Completion.objects.filter(
        member=member_id, link__kind__in=SCORED, link__column__isnull=False
    )
    wait = None
    for done in graded.select_related(
        "link__column", "link__course__context__registration", "member__path", "member__course"
    ):
        with transaction.atomic():
            if done.link.kind == Link.Kind.PATH:
                wait = _renew_comment(done)
            post_completion(done)
    if wait:
        raise Later(wait.total_seconds())


def post_completion(done: Completion, *, overrule: bool = False) -> None:
    """With `overrule` it also replaces a score that was edited in the LMS."""
    assert done.link.column
    outbox.post(
        done.link.column,
        done.member.user_id,
        score=done.share,
        comment=done.comment,
        submitted_at=None,
        review_url=done.link.review_url(done.member),
        overrule=overrule,
    )


def _renew_comment(done: Completion) -> timedelta | None:
    """Put the student's next steps in the comment, or say how long that must wait."""
    path, answered = done.member.path, done.member.evidence.aggregate(at=Max("recorded_at"))["at"]
    if answered and answered > path.planned_at:
        return None  # the plan that is owed reports again
    steps = steps_now(done.member, path)[:COMMENT_STEPS]
    lines = [f"{n}. {step['title']}. {step['reason']}" for n, step in enumerate(steps, 1)]
    with translation.override(done.member.language):
        nothing = _("There is no next step just now. Your learning path in FOKE has the latest.")
        comment = "\n".join([_("Your next steps:"), *lines]) if lines else nothing
    if comment == done.comment:
        return None
    now = timezone.now()
    if done.commented_at:
        paused = (answered or done.commented_at) + PAUSE
        if now < (due := max(done.commented_at + COMMENT_INTERVAL, paused)):
            return due - now
    done.comment, done.commented_at = comment, now
    done.save(update_fields=["comment", "commented_at"])
    return None
