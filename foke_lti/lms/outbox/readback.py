"""Compare what the LMS holds with what FOKE believes it holds."""

from datetime import datetime
from typing import TypedDict

from django.db import transaction
from django.utils.translation import gettext_noop

from foke_lti.lms.dialect import Dialect
from foke_lti.lms.gradebook import Result
from foke_lti.lms.models import Delivery
from foke_lti.lms.outbox.states import State
from foke_lti.lms.signals import changed_in_lms

EDITED = gettext_noop("The mark was changed in the LMS's gradebook, so FOKE leaves it as it is.")
# Only the course's lane writes these, so saving them cannot undo a newer mark.
KNOWN = ["lms_score", "lms_comment", "lms_submitted_at", "unsure"]


class Intent(TypedDict):
    """One send. `comment` is the LMS's latest comment once the send has arrived."""

    score: float
    comment: str
    submitted_at: str | None


def arrived(delivery: Delivery, intent: Intent) -> None:
    """Note, without saving, that a send arrived. Its timestamp shuts out all earlier ones."""
    delivery.lms_score = intent["score"]
    delivery.lms_comment = intent["comment"]
    if intent["submitted_at"]:
        delivery.lms_submitted_at = datetime.fromisoformat(intent["submitted_at"])
    delivery.unsure = delivery.unsure[delivery.unsure.index(intent) + 1 :]


def reconcile(delivery: Delivery, result: Result, dialect: Dialect) -> bool:
    """Learn from a result just read. True if it is someone's edit, which FOKE must leave."""
    likeliest = max(
        reversed(delivery.unsure), key=lambda each: _evidence(each, result, delivery), default=None
    )
    if likeliest and _evidence(likeliest, result, delivery):
        arrived(delivery, likeliest)
        delivery.save(update_fields=KNOWN)

    was_edited = delivery.state == State.CHANGED_IN_LMS
    comment_at_risk = result.comment and not dialect.appends_comments
    if result.has_score(delivery.lms_score) and (
        not comment_at_risk or result.has_comment(delivery.lms_comment)
    ):
        return was_edited
    # A column that was deleted and restored brings FOKE's own marks with it.
    restored = (
        not was_edited
        and delivery.lms_score is None
        and result.has_score(delivery.score)
        and result.has_comment(delivery.comment)
    )
    delivery.lms_score = result.score
    if restored or not dialect.appends_comments:
        delivery.lms_comment = result.comment
    with transaction.atomic():
        delivery.save(update_fields=KNOWN)
        if not restored:
            row = Delivery.objects.filter(pk=delivery.pk)
            row.update(state=State.CHANGED_IN_LMS, code="edited", reason=EDITED, failures=0)
            changed_in_lms.send(Delivery, delivery=row.get())
    return not restored


def _evidence(intent: Intent, result: Result, delivery: Delivery) -> int:
    """How strongly the result shows that this send arrived; 0 if it does not.

    A send that changes neither score nor comment counts as arrived, since repeating it could use
    up an attempt.
    """
    has_score = result.has_score(intent["score"])
    has_comment = result.has_comment(intent["comment"])
    new_comment = intent["comment"].split() != delivery.lms_comment.split()
    if has_score and has_comment:
        return 3
    if result.comment:
        # The comment outlasts a mark that a teacher has typed since.
        return int(new_comment and has_comment)
    if has_score and not new_comment:
        return 2
    # An LMS need not return comments.
    return int(has_score and not result.has_score(delivery.lms_score))
