"""Compare what the LMS holds with what FOKE believes it holds."""

from datetime import datetime
from typing import TypedDict

from django.db import transaction

from foke_lti.lms.dialect import Dialect
from foke_lti.lms.gradebook import Result
from foke_lti.lms.models import Delivery
from foke_lti.lms.outbox.states import State, requeue
from foke_lti.lms.signals import changed_in_lms

EDITED = "The mark was changed in the LMS's gradebook, so FOKE leaves it as it is."
KNOWN = ["lms_score", "lms_comment", "lms_submitted_at", "sent_score", "unsure"]


class Intent(TypedDict):
    """One send. `comment` is what the LMS holds as the latest comment once it has arrived."""

    score: float
    comment: str
    submitted_at: str | None


def arrived(delivery: Delivery, intent: Intent) -> None:
    """Note, without saving, that a send arrived. Its timestamp shuts out all earlier ones."""
    delivery.lms_score = delivery.sent_score = intent["score"]
    delivery.lms_comment = intent["comment"]
    if intent["submitted_at"]:
        delivery.lms_submitted_at = datetime.fromisoformat(intent["submitted_at"])
    delivery.unsure = delivery.unsure[delivery.unsure.index(intent) + 1 :]


def reconcile(delivery: Delivery, result: Result, dialect: Dialect) -> bool:
    """Learn from a result just read. True if it is someone's edit, which FOKE must leave."""
    # Only this worker writes the known fields, so saving them cannot undo a newer mark.
    for intent in reversed(delivery.unsure):
        if _shows(result, intent, delivery):
            arrived(delivery, intent)
            delivery.save(update_fields=KNOWN)
            break
    same_comment = (
        dialect.appends_comments or not result.comment or result.has_comment(delivery.lms_comment)
    )
    if result.has_score(delivery.lms_score) and same_comment:
        return delivery.state == State.CHANGED_IN_LMS
    edited = not _is_own(result, delivery)
    delivery.lms_score = result.score
    if not dialect.appends_comments or not edited:
        delivery.lms_comment = result.comment
    with transaction.atomic():
        delivery.save(update_fields=KNOWN)
        was_edited = delivery.state == State.CHANGED_IN_LMS
        row = Delivery.objects.filter(pk=delivery.pk)
        if edited:
            row.update(state=State.CHANGED_IN_LMS, code="edited", reason=EDITED, failures=0)
        elif was_edited:
            requeue(row)
        if edited or was_edited:
            changed_in_lms.send(Delivery, delivery=row.get())
    return edited


def _shows(result: Result, intent: Intent, delivery: Delivery) -> bool:
    """Whether the result shows that this send arrived."""
    new_comment = intent["comment"].split() != delivery.lms_comment.split()
    if not result.has_score(intent["score"]):
        # The comment outlasts a mark that a teacher has typed since.
        others = [each for each in delivery.unsure if result.has_score(each["score"])]
        return (
            new_comment
            and bool(result.comment)
            and result.has_comment(intent["comment"])
            and not others
        )
    if new_comment and result.has_comment(intent["comment"]):
        return True
    if new_comment and (result.comment or result.has_score(delivery.lms_score)):
        return False
    # A send that changes nothing visible counts as arrived: repeating it could use up an attempt.
    return not result.comment or result.has_comment(intent["comment"]) or not intent["comment"]


def _is_own(result: Result, delivery: Delivery) -> bool:
    """Whether an unexpected result is FOKE's after all."""
    if delivery.state == State.CHANGED_IN_LMS:
        # The teacher took the edit back.
        return result.has_score(delivery.sent_score) and not result.has_score(delivery.lms_score)
    # A restored column brings FOKE's marks with it.
    return (
        delivery.sent_score is None
        and result.has_score(delivery.score)
        and result.has_comment(delivery.comment)
    )
