"""Scores for the path, set practice and the opening check: work done, never mastery."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from foke_core.planning.completion import share_done
from foke_lti.courses.models import Member
from foke_lti.jobs.owed import Later, job
from foke_lti.learning.models import Completion, Evidence, Link
from foke_lti.learning.steps import steps_now
from foke_lti.lms import outbox

# Canvas notifies a student of every comment.
COMMENT_INTERVAL = timedelta(hours=12)
PAUSE = timedelta(minutes=15)  # after which a student is taken to have stopped for now
COMMENT_STEPS = 3
NO_STEPS = "There is no next step just now. Your learning path in FOKE has the latest."
SCORED = [Link.Kind.PATH, Link.Kind.PRACTICE, Link.Kind.CHECK]


def answered_in_foke(member: Member, since: datetime | None = None) -> set[int]:
    rows = member.evidence.filter(source__in=[Evidence.Source.PRACTICE, Evidence.Source.CHECK])
    rows = rows.filter(answered_at__gte=since) if since else rows
    return set(rows.values_list("question", flat=True))


def update_completion(
    member: Member, questions: dict[int, set[int]], answered: set[int], checked: float = 0
) -> None:
    """`checked` is the share of the opening check that they have answered. No share falls."""
    stored = dict(member.completions.values_list("link", "share"))
    in_hand = member.assigned.exclude(link__in=[id for id in stored if stored[id] >= 1])
    since = dict(in_hand.values_list("link", "at"))
    links = member.course.links.filter(Q(by_assignment=False) | Q(id__in=since), kind__in=SCORED)
    for link in links.prefetch_related("concepts"):
        if link.kind == Link.Kind.CHECK:
            share = checked
        elif link.kind == Link.Kind.PRACTICE:
            counted = answered_in_foke(member, since[link.id]) if link.id in since else answered
            share = share_done((questions.get(c.id, set()) for c in link.concepts.all()), counted)
        else:
            share = share_done(questions.values(), answered)
        if share > stored.get(link.id, 0):
            member.completions.update_or_create(link=link, defaults={"share": share})


@job("fast")
def report_completion(member_id: int) -> None:
    graded = Completion.objects.filter(
        member=member_id, link__kind__in=SCORED, link__column__isnull=False
    )
    wait = None
    for done in graded.select_related(
        "link__column", "link__course__context__registration", "member__path"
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
    comment = "\n".join(["Your next steps:", *lines]) if lines else NO_STEPS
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
