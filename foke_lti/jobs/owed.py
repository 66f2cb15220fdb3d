"""Jobs: functions of one id that run in a worker, at least once after each time they are owed.

`owe` writes a row in the caller's transaction, and the broker only wakes a worker. So a lost
message or a killed worker delays a job and never drops it. One job never runs twice at once for the
same id, and owing it many times while it waits runs it once. It must be safe to run again.
"""

import logging
import uuid
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Literal

from celery import shared_task
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from foke_core.language.pausing import pausing_for
from foke_lti.jobs.lease import leased, startable
from foke_lti.jobs.models import OwedJob

logger = logging.getLogger(__name__)

Queue = Literal["fast", "slow", "llm"]
LONGEST_WAIT = 3600
JOBS: dict[str, "Job"] = {}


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

    def owe(self, *subjects: int, after: float = 0) -> None:
        """Have the job run for each id, at once or `after` some seconds."""
        now = timezone.now()
        owed = {
            "ticket": uuid.uuid4(),
            "due_at": now + timedelta(seconds=after),
            "woken_at": None if after else now,
        }
        # In a fixed order, so that two transactions cannot deadlock on these rows.
        ordered = sorted(set(subjects))
        OwedJob.objects.bulk_create(
            [OwedJob(name=self.name, subject=subject, **owed) for subject in ordered],
            update_conflicts=True,
            unique_fields=["name", "subject"],
            update_fields=list(owed),
            batch_size=1000,
        )
        if not after:
            transaction.on_commit(lambda: self.wake(ordered))

    def owed(self, *subjects: int) -> QuerySet[OwedJob]:
        """The rows for those of the ids whose job is waiting or running."""
        return OwedJob.objects.filter(name=self.name, subject__in=subjects)

    def wake(self, subjects: Iterable[int]) -> None:
        try:
            for subject in subjects:
                self.task.apply_async((subject,), queue=self.queue)
        except (OperationalError, OSError):
            logger.warning("The broker is unreachable; %s stays owed.", self.name)

    def run(self, subject: int) -> None:
        """Do the job if it is due and no other worker has it."""
        row = self.owed(subject)
        with leased(row) as held:
            if held is None:
                return
            unchanged = row.filter(ticket=held.ticket, holder=held.holder)
            try:
                with pausing_for(None if self.urgent else _run_urgent):
                    self.function(subject)
            except Later as later:
                due = timezone.now() + timedelta(seconds=later.seconds)
                unchanged.update(due_at=due, woken_at=None, failures=0, error="")
            except Exception as error:
                logger.exception("%s failed for %s.", self.name, subject)
                wait = min(5 * 2 ** min(held.failures, 20), LONGEST_WAIT)
                unchanged.update(
                    due_at=timezone.now() + timedelta(seconds=wait),
                    woken_at=None,
                    failures=F("failures") + 1,
                    error=f"{type(error).__name__}: {error}"[:1000],
                )
            else:
                if unchanged.delete()[0]:
                    return
        # A message that came while the lease was held was turned away.
        now = timezone.now()
        if row.filter(due_at__lte=now).update(woken_at=now):
            self.wake([subject])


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
