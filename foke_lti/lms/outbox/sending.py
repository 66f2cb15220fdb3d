"""Send one mark: read the result, record the intent, then post."""

from datetime import datetime, timedelta

from django.utils import timezone

from foke_lti.lms.dialect import Dialect, Json, Sending
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import LmsError, Throttled, Unavailable
from foke_lti.lms.gradebook import Gradebook, Result
from foke_lti.lms.models import Column, Delivery
from foke_lti.lms.outbox.readback import KNOWN, Intent, arrived, reconcile
from foke_lti.lms.outbox.states import OVERRULING, State

MOST_UNSURE = 20


def send(delivery: Delivery, column: Column, gradebook: Gradebook, dialect: Dialect) -> None:
    # Dated before the read, so that Moodle refuses it if a teacher edits the mark in between.
    began = timezone.now()
    result = gradebook.result(column.line_item_url, delivery.user_id)
    if dialect.override_remedy and delivery.code == OVERRULING:
        # Removing the override brought back an older mark, which is no new edit. And if it is
        # still there, the post will succeed and change nothing, so look again afterwards.
        delivery.lms_score, delivery.lms_comment = result.score, result.comment
        delivery.save(update_fields=KNOWN)
        Column.objects.filter(pk=column.pk).update(check_at=timezone.now())
    if reconcile(delivery, result, dialect):
        return
    new_attempt = attempt_of(delivery, dialect) not in (None, delivery.lms_submitted_at)
    intent = _intent(delivery, dialect)
    known = (delivery.lms_score, delivery.lms_comment) == (intent["score"], intent["comment"])
    if new_attempt or delivery.unsure or not known:
        earlier = delivery.unsure
        delivery.unsure = [*(each for each in earlier if each != intent), intent][-MOST_UNSURE:]
        delivery.stamped_at = stamp = _timestamp(began, delivery, result)
        delivery.save(update_fields=["unsure", "stamped_at"])
        try:
            gradebook.send(
                column.line_item_url, _score(delivery, column, dialect, stamp, new_attempt)
            )
        except LmsError as error:
            if isinstance(error, Throttled) or not isinstance(error, Unavailable):
                Delivery.objects.filter(pk=delivery.pk).update(unsure=earlier)
            raise
        arrived(delivery, intent)
    row = Delivery.objects.filter(pk=delivery.pk)
    learnt = {name: getattr(delivery, name) for name in KNOWN}
    learnt |= {"code": "", "reason": "", "failures": 0}
    if not row.filter(version=delivery.version).update(**learnt, state=State.SENT):
        row.update(**learnt)


def doubt_unsent() -> None:
    """After a restore: a mark that was waiting in the backup may have been sent since.

    As after a timeout, the next read shows whether it was, so it is neither repeated nor taken
    for a teacher's edit.
    """
    unsent = Delivery.objects.filter(state__in=[State.WAITING, State.HELD])
    for delivery in unsent.select_related("column__context__registration"):
        intent = _intent(delivery, dialect_of(delivery.column.context.registration))
        if intent not in delivery.unsure:
            delivery.unsure.append(intent)
            delivery.save(update_fields=["unsure"])


def _intent(delivery: Delivery, dialect: Dialect) -> Intent:
    kept = delivery.lms_comment if dialect.appends_comments else ""
    attempt = attempt_of(delivery, dialect)
    return Intent(
        score=delivery.score,
        comment=delivery.comment or kept,
        submitted_at=attempt.isoformat() if attempt else None,
    )


def attempt_of(delivery: Delivery, dialect: Dialect) -> datetime | None:
    """When the work was handed in. If need be, progress is one attempt, dated by its start."""
    if delivery.review_url and dialect.reviews_attempts_only:
        return delivery.submitted_at or delivery.first_posted_at
    return delivery.submitted_at


def _timestamp(began: datetime, delivery: Delivery, result: Result) -> datetime:
    """Later than any that the LMS has seen, by the whole second that Moodle counts in."""
    seen = [time for time in (delivery.stamped_at, result.timestamp) if time and time.tzinfo]
    return max([began, *(time.replace(microsecond=0) + timedelta(seconds=1) for time in seen)])


def _score(
    delivery: Delivery, column: Column, dialect: Dialect, stamp: datetime, new_attempt: bool
) -> Json:
    """Always with the score and as FullyGraded, since anything else erases the grade."""
    finished = delivery.submitted_at or delivery.score >= 1
    unfinished = "Submitted" if new_attempt else "InProgress"
    maximum = column.points or 1
    score: Json = {
        "userId": delivery.user_id,
        "timestamp": stamp.isoformat(timespec="milliseconds"),
        "activityProgress": "Completed" if finished else unfinished,
        "gradingProgress": "FullyGraded",
        "scoreGiven": round(delivery.score * maximum, 8),
        "scoreMaximum": maximum,
    }
    repeated = dialect.appends_comments and delivery.comment.split() == delivery.lms_comment.split()
    if delivery.comment and not repeated:
        score["comment"] = delivery.comment
    if attempt := attempt_of(delivery, dialect):
        submitted_at = min(attempt, timezone.now())
        score["submission"] = {"submittedAt": submitted_at.isoformat(timespec="milliseconds")}
    first = delivery.lms_score is None
    return score | dialect.score_extras(Sending(new_attempt, first, delivery.review_url))
