"""Jobs: functions of one id that run in a worker, at least once after each time they are owed.

`owe` writes a row in the caller's transaction, and the broker only wakes a worker. So a lost
message or a killed worker delays a job and never drops it. One job never runs twice at once for the
same id, and owing it many times while it waits runs it once. It must be safe to run again.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterable
from datetime import timedelta
from typing import Any, Literal

from celery import shared_task
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from foke_core.language.pausing import pausing_for
from foke_lti.jobs.lease import leased, startable
from foke_lti.jobs.models import OwedJob
from foke_lti.prepared import Prepared, upsert

logger = logging.getLogger(__name__)

Queue = Literal["fast", "slow", "llm"]
LONGEST_WAIT = 3600
BROKER_PAUSE = 3  # seconds for which pages do not wait again for a broker that is down
MOST_SINGLY = 8
STINT = 5.0  # seconds of bulk work, after which messages that have come meanwhile are served
REST, LONGEST_REST = 9, 1.0  # times as long as the last bulk job took, and in seconds
JOBS: dict[str, "Job"] = {}

_working_off = threading.Lock()
_turn = uuid.UUID(int=0)  # the ticket of the lot that was served last
_unreachable_until = 0.0


class Later(Exception):
    """Raised by a job that has more to do, to be run again after a wait."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds


class Job:
    def __init__(self, function: Callable[[int], None], queue: Queue, urgent: bool) -> None:
        self.function = function
        self.urgent = urgent
        self.name = f"{function.__module__}.{function.__name__}"
        self.queue = queue

        def task(subject: int) -> None:
            self.run(subject)

        self.task = shared_task(name=self.name)(task)
        JOBS[self.name] = self

    def owe(self, *subjects: int, after: float = 0, in_bulk: bool = False) -> None:
        """Have the job run for each id, at once or `after` some seconds.

        Work that is owed `in_bulk`, or for many ids, gives way to the rest: see `work_off`.
        """
        # In a fixed order, so that two transactions cannot deadlock on these rows.
        ordered, now = sorted(set(subjects)), timezone.now()
        in_bulk = in_bulk or len(ordered) > MOST_SINGLY
        owed = {"ticket": uuid.uuid4(), "due_at": now + timedelta(seconds=after)}
        # Bulk work leaves these alone, since someone may be waiting for the job already.
        if not in_bulk:
            owed |= {"in_bulk": False, "woken_at": None if after else now}
        rows = [OwedJob(name=self.name, subject=id, **{"in_bulk": True} | owed) for id in ordered]
        upsert(rows, unique=["name", "subject"], update=list(owed))
        if rows and not after:
            transaction.on_commit(lambda: wake_bulk(self.queue) if in_bulk else self.wake(ordered))

    def owed(self, *subjects: int) -> QuerySet[OwedJob]:
        """The rows for those of the ids whose job is waiting or running."""
        return OwedJob.objects.filter(name=self.name, subject__in=subjects)

    def is_owed(self, subject: int) -> bool:
        return bool(_in_bulk(self.name, subject))

    def wait_for(self, subject: int) -> bool:
        """Whether the job is owed. Someone is now waiting for it, so it leaves any bulk."""
        in_bulk = _in_bulk.first(self.name, subject)
        if in_bulk and self.owed(subject).update(in_bulk=False, woken_at=timezone.now()):
            transaction.on_commit(lambda: self.wake([subject]))
        return in_bulk is not None

    def wake(self, subjects: Collection[int]) -> None:
        if not _send(self.task, self.queue, subjects):
            # Or the sweeper would wait for messages that were never sent.
            self.owed(*subjects).update(woken_at=None)

    def run(self, subject: int) -> None:
        """Do the job if it is due and no other worker has it."""
        with leased(self.name, subject) as hold:
            if hold is None:
                return
            try:
                with pausing_for(None if self.urgent else _run_urgent):
                    self.function(subject)
            except Later as later:
                due = timezone.now() + timedelta(seconds=later.seconds)
                hold.unchanged.update(due_at=due, woken_at=None, failures=0, error="")
            except Exception as error:
                logger.exception("%s failed for %s.", self.name, subject)
                wait = min(5 * 2 ** min(hold.failures, 20), LONGEST_WAIT)
                hold.unchanged.update(
                    due_at=timezone.now() + timedelta(seconds=wait),
                    woken_at=None,
                    failures=F("failures") + 1,
                    error=f"{type(error).__name__}: {error}"[:1000],
                )
            else:
                hold.settle()
                if hold.settled:
                    return
        # A message that came while the lease was held was turned away.
        now = timezone.now()
        if self.owed(subject).filter(due_at__lte=now, in_bulk=False).update(woken_at=now):
            self.wake([subject])


@Prepared
def _in_bulk(name: str, subject: int) -> "QuerySet[OwedJob, bool]":
    return OwedJob.objects.filter(name=name, subject=subject).values_list("in_bulk", flat=True)


def _send(task: Any, queue: str, arguments: Iterable[object]) -> bool:
    global _unreachable_until
    if time.monotonic() < _unreachable_until:
        return False
    try:
        for argument in arguments:
            task.apply_async((argument,), queue=queue)
    except (OperationalError, OSError):
        logger.warning("The broker is unreachable; %s stays owed.", task.name)
        _unreachable_until = time.monotonic() + BROKER_PAUSE
        return False
    return True


def wake_bulk(queue: str) -> None:
    _send(work_off, queue, [queue])


@shared_task
def work_off(queue: str) -> None:
    """Do a queue's bulk work, in one thread of each worker, so that the others stay free.

    What was owed together takes turns with other such lots, and all rests while anyone is waiting.
    """
    global _turn
    if not _working_off.acquire(blocking=False):
        return
    rows = OwedJob.objects.filter(name__in=[name for name in JOBS if JOBS[name].queue == queue])
    until = time.monotonic() + STINT
    try:
        while True:
            waiting = startable(rows).filter(in_bulk=True).order_by("ticket", "due_at", "subject")
            if not (row := waiting.filter(ticket__gt=_turn).first() or waiting.first()):
                return
            _turn, began = row.ticket, time.monotonic()
            JOBS[row.name].run(row.subject)
            _give_way(rows.filter(in_bulk=False), REST * (time.monotonic() - began))
            if time.monotonic() >= until:
                break
    finally:
        _working_off.release()
    wake_bulk(queue)


def _give_way(singles: QuerySet[OwedJob], seconds: float) -> None:
    if singles.filter(due_at__lte=timezone.now()).exists():
        time.sleep(min(LONGEST_REST, seconds))
        # No other thread was free for these, and their messages may lie behind many for bulk work.
        for name, subject in startable(singles).order_by("due_at").values_list("name", "subject"):
            JOBS[name].run(subject)


def _run_urgent() -> None:
    names = [name for name, one in JOBS.items() if one.urgent]
    while row := startable(OwedJob.objects.filter(name__in=names)).order_by("due_at").first():
        JOBS[row.name].run(row.subject)


def job(queue: Queue, *, urgent: bool = False) -> Callable[[Callable[[int], None]], Job]:
    """Declare a job. Its module must be imported by an app's `tasks` module.

    Any other job that is using the local LLM stops between two of the model's steps, runs the
    `urgent` ones that are owed, and goes on where it was.
    """
    return lambda function: Job(function, queue, urgent)
