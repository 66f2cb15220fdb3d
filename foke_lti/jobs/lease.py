"""A worker's hold on a job, which lapses soon after the worker dies."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from foke_lti.jobs.models import OwedJob

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)


def startable(rows: QuerySet[OwedJob]) -> QuerySet[OwedJob]:
    now = timezone.now()
    return rows.filter(Q(leased_until=None) | Q(leased_until__lt=now), due_at__lte=now)


@contextmanager
def leased(row: QuerySet[OwedJob]) -> Iterator[OwedJob | None]:
    """Hold the row while the block runs. Yields None if it is not due or another worker has it."""
    holder = uuid.uuid4()
    if not startable(row).update(holder=holder, leased_until=timezone.now() + LEASE):
        yield None
        return
    mine = row.filter(holder=holder)
    done = threading.Event()
    threading.Thread(target=_renew, args=(mine, done), daemon=True).start()
    try:
        yield mine.first()
    finally:
        done.set()
        mine.update(holder=None, leased_until=None)


def _renew(mine: QuerySet[OwedJob], done: threading.Event) -> None:
    while not done.wait(LEASE.total_seconds() / 4):
        try:
            mine.update(leased_until=timezone.now() + LEASE)
        except DatabaseError:
            logger.warning("A lease could not be renewed.", exc_info=True)
        finally:
            connection.close()
