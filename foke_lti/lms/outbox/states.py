"""The moves of deliveries between states."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from foke_lti.lms.holds import FUTILE, Hold
from foke_lti.lms.models import Delivery

State = Delivery.State
LONGEST_WAIT = 3600
# The code of a mark that waits for its first try at replacing an edit.
OVERRULING = "overruling"


def backoff(failures: int) -> datetime:
    """When to try again after so many failures in a row."""
    return timezone.now() + timedelta(seconds=min(2 ** min(failures, 20), LONGEST_WAIT))


def requeue(rows: QuerySet[Delivery], code: str = "") -> None:
    rows.update(state=State.WAITING, code=code, reason="", failures=0, due_at=timezone.now())


def hold(rows: QuerySet[Delivery], why: Hold) -> None:
    rows.filter(state=State.WAITING).update(state=State.HELD, code=why.code, reason=why.sentence)


def mendable(rows: QuerySet[Delivery]) -> QuerySet[Delivery]:
    return rows.filter(state=State.HELD).exclude(code__in=FUTILE)
