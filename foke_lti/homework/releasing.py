"""The one way that a mark reaches its student, the evidence and the LMS."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from foke_core.assessment.values import OVERALL
from foke_lti.courses.models import Member
from foke_lti.homework import notes
from foke_lti.homework.criteria import record_marks
from foke_lti.homework.marking import take_turn
from foke_lti.homework.models import Homework, Mark, Return, Source, Submission
from foke_lti.homework.signals import pulled_work_marked
from foke_lti.jobs.owed import job
from foke_lti.lms import outbox
from foke_lti.lms.models import Delivery

BATCH = 100
LONGEST_COMMENT = 15_000


def standing_marks(homework: Homework, members: Iterable[int] | None = None) -> QuerySet[Mark]:
    """Each student's last released mark, which may be for work that they have since revised."""
    rows = Mark.objects.filter(submission__homework=homework, released_at__isnull=False)
    if members is not None:
        rows = rows.filter(submission__member__in=members)
    last = rows.order_by().values("submission__member").annotate(last=Max("id")).values("last")
    chosen = Mark.objects.filter(id__in=last).select_related("submission__member")
    return chosen.defer("drafted_feedback", "submission__reading", "submission__text")


@transaction.atomic
def release(
    homework: Homework, marks: QuerySet[Mark], teacher: Member, *, overrule: bool = False
) -> int:
    """Those of the marks that are for a student's latest work. Returns how many.

    With `overrule`, a single mark also replaces one that was edited in the LMS.
    """
    take_turn(homework)
    due = marks.filter(
        released_at=None,
        submission__homework=homework,
        submission__current=True,
        submission__mark=F("id"),
    )
    members = list(due.values_list("submission__member", flat=True))
    due.update(released_at=timezone.now(), released_by=teacher)
    if len(members) == 1:
        pass_on(homework, members, overrule=overrule)
    elif members:
        pass_on_all.owe(homework.pk)
    return len(members)


@job("slow")
def pass_on_all(homework_id: int) -> None:
    for homework in Homework.objects.filter(pk=homework_id):
        members = list(standing_marks(homework).values_list("submission__member", flat=True))
        for start in range(0, len(members), BATCH):
            pass_on(homework, members[start : start + BATCH])


@transaction.atomic
def pass_on(homework: Homework, members: Collection[int], *, overrule: bool = False) -> None:
    """Safe to repeat: only what has changed is recorded or sent."""
    take_turn(homework)
    marks, link = list(standing_marks(homework, members)), homework.link
    ours = [mark for mark in marks if mark.way != Mark.Way.LMS and mark.submission.member.counts]
    if source := homework.pulled:
        if source.returns:
            _owe_returns(source, ours, overrule=overrule)
        pulled_work_marked.send(Source, source=source, members=members)
    elif link.column:
        for mark in ours:
            member = mark.submission.member
            outbox.post(
                link.column,
                member.user_id,
                score=mark.score,
                comment=comment_of(mark),
                submitted_at=mark.submission.submitted_at,
                review_url=link.review_url(member),
                overrule=overrule,
            )
    # Last, since a sync takes the course's lock before it writes evidence.
    record_marks(homework, marks)


def _owe_returns(source: Source, marks: list[Mark], *, overrule: bool) -> None:
    known = set(source.deliveries.filter(mark__in=marks).values_list("mark", flat=True))
    Return.objects.bulk_create(
        [
            Return(source=source, member=mark.submission.member, mark=mark, overrule=overrule)
            for mark in marks
            if mark.id not in known
        ],
        update_conflicts=True,
        unique_fields=["source", "member"],
        update_fields=["mark", "state", "reason", "overrule"],
    )


def comment_of(mark: Mark) -> str:
    """All that the student is told, as plain text."""
    with translation.override(mark.language):
        scores = [
            _("{criterion}: {points:g} of {most:g}").format(
                criterion=name, points=points, most=mark.out_of[name]
            )
            for name, points in mark.scores.items()
            if name != OVERALL
        ]
        said = notes.lines(notes.blocks_of(mark.feedback))
    parts = [mark.comment, "\n".join(scores), "\n".join(said)]
    return "\n\n".join(filter(None, parts))[:LONGEST_COMMENT].strip()


@transaction.atomic
def adopt(homework: Homework, member_id: int, score: float) -> None:
    """A mark that a teacher changed in the LMS replaces the one that was released here."""
    take_turn(homework)
    mark = standing_marks(homework, [member_id]).defer(None).first()
    if mark is None or abs(mark.score - score) < 1e-4:
        return
    mark.pk, mark.way, mark.score, mark.scores = None, Mark.Way.LMS, score, {}
    mark.marked_at = mark.released_at = timezone.now()
    mark.marked_by = mark.released_by = None
    mark.save()
    Submission.objects.filter(id=mark.submission_id).update(mark=mark)
    record_marks(homework, [mark])


def adopt_from_gradebook(delivery: Delivery, **_signal: object) -> None:
    homework = Homework.objects.filter(link__column=delivery.column_id).first()
    if homework and delivery.lms_score is not None:
        for member in homework.link.course.members.filter(user_id=delivery.user_id):
            adopt(homework, member.id, delivery.lms_score)


def deliveries_of(homework: Homework, members: Collection[Member]) -> dict[int, Delivery | Return]:
    """By the member's id."""
    if source := homework.pulled:
        return {row.member_id: row for row in source.deliveries.filter(member__in=members)}
    ids = {member.user_id: member.id for member in members}
    rows = Delivery.objects.filter(column__link=homework.link, user_id__in=ids)
    return {ids[row.user_id]: row for row in rows}
