"""A worker's hold on a job, which lapses soon after the worker dies."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from foke_lti.jobs.models import OwedJob
from foke_lti.prepared import run

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)

# Every answer runs these two, and the ORM takes ten times as long to write them as they take.
_TAKE = f"""
    UPDATE {OwedJob._meta.db_table} SET holder = %s, leased_until = %s
    WHERE name = %s AND subject = %s AND due_at <= %s
        AND (leased_until IS NULL OR leased_until < %s)
    RETURNING id, ticket, failures
"""
_SETTLE = f"""
    DELETE FROM {OwedJob._meta.db_table} WHERE id = %s AND ticket = %s AND holder = %s RETURNING id
"""
_held: set[str] = set()


@dataclass
class Hold:
    holder: str
    id: int
    ticket: uuid.UUID | str
    failures: int
    settled: bool = False

    @property
    def row(self) -> QuerySet[OwedJob]:
        return OwedJob.objects.filter(id=self.id, holder=self.holder)

    @property
    def unchanged(self) -> QuerySet[OwedJob]:
        """The row, unless the job has been owed anew."""
        return self.row.filter(ticket=self.ticket)

    def settle(self) -> None:
        self.settled = bool(run(_SETTLE, [self.id, self.ticket, self.holder]))


def jobs_running() -> int:
    """In this process."""
    return len(_held)


def startable(rows: QuerySet[OwedJob]) -> QuerySet[OwedJob]:
    now = timezone.now()
    return rows.filter(Q(leased_until=None) | Q(leased_until__lt=now), due_at__lte=now)


@contextmanager
def leased(name: str, subject: int) -> Iterator[Hold | None]:
    """Hold a job while the block runs. Yields None if it is not due or another worker has it."""
    holder, now = uuid.uuid4().hex, timezone.now()
    if not (taken := run(_TAKE, [holder, now + LEASE, name, subject, now, now])):
        yield None
        return
    hold, done = Hold(holder, *taken[0]), threading.Event()
    threading.Thread(target=_renew, args=(hold, done), daemon=True).start()
    _held.add(holder)
    try:
        yield hold
    finally:
        _held.remove(holder)
        done.set()
        if not hold.settled:
            hold.row.update(holder=None, leased_until=None)


def _renew(hold: Hold, done: threading.Event) -> None:
    while not done.wait(LEASE.total_seconds() / 4):
        try:
            hold.row.update(leased_until=timezone.now() + LEASE)
        except DatabaseError:
            logger.warning("A lease could not be renewed.", exc_info=True)
        finally:
            connection.close()
