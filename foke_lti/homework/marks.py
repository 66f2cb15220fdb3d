"""Handing in, and a teacher's release of a mark to the student, the evidence and the gradebook."""

from django.db import transaction
from django.utils import timezone

from foke_lti.courses.models import Member
from foke_lti.homework.feedback import write_feedback
from foke_lti.homework.models import Homework, Submission
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import outbox
from foke_lti.lms.models import Delivery


@transaction.atomic
def hand_in(homework: Homework, member: Member, text: str) -> Submission:
    latest = homework.submissions.filter(member=member).first()
    if latest and latest.text == text:
        return latest
    submission = homework.submissions.create(member=member, text=text)
    member.completions.update_or_create(link=homework.link, defaults={"share": 1})
    write_feedback.owe(submission.id)
    trace_member.owe(member.id)
    return submission


def standing_submissions(homework: Homework) -> list[Submission]:
    """One for each student of the class who has handed in, the unmarked ones first."""
    by_member: dict[int, Submission] = {}
    rows = homework.submissions.filter(member__in=homework.link.course.students())
    for submission in rows.select_related("member"):
        by_member.setdefault(submission.member_id, submission)
    return sorted(by_member.values(), key=lambda row: (row.released_at is not None, row.id))


@transaction.atomic
def release(
    submission: Submission, teacher: Member, *, mark: float, comment: str, overrule: bool = False
) -> None:
    """With `overrule` it also replaces a mark that was edited in the LMS."""
    submission.score, submission.comment = mark / submission.homework.points, comment
    submission.released_at, submission.released_by = timezone.now(), teacher
    submission.save(update_fields=["score", "comment", "released_at", "released_by"])
    _record(submission)
    send(submission, overrule=overrule)


def send(submission: Submission, *, overrule: bool = False) -> None:
    """Give a released mark to the outbox, if the homework has a gradebook column."""
    link, member = submission.homework.link, submission.member
    if link.column and member.counts and submission.score is not None:
        outbox.post(
            link.column,
            member.user_id,
            score=submission.score,
            comment=submission.comment,
            submitted_at=submission.submitted_at,
            review_url=link.review_url(member),
            overrule=overrule,
        )


@transaction.atomic
def adopt_lms_mark(delivery: Delivery, **_signal: object) -> None:
    """A mark that a teacher changed in the LMS replaces the one that was released here."""
    submission = Submission.objects.filter(
        homework__link__column=delivery.column_id,
        member__user_id=delivery.user_id,
        released_at__isnull=False,
    ).first()
    if submission and delivery.lms_score is not None:
        submission.score = delivery.lms_score
        submission.save(update_fields=["score"])
        _record(submission)


def _record(submission: Submission) -> None:
    homework = submission.homework
    result = Result(
        member_id=submission.member_id,
        question=homework.activity,
        key=homework.link.key,
        # An LMS allows extra credit; evidence does not.
        score=min(1, submission.score or 0),
        answered_at=submission.submitted_at,
        activity=homework.link.title,
    )
    record(Evidence.Source.HOMEWORK, [result])
