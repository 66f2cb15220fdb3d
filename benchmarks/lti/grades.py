"""Grades through real workers, while the LMS fails, the workers are killed and Redis is emptied."""

import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from redis import Redis

from benchmarks.lti.marks import POINTS, Mark, between_tries, tally
from benchmarks.lti.school import new_course, new_site
from benchmarks.lti.servers import process
from foke_lti.jobs.models import OwedJob
from foke_lti.lms import outbox
from foke_lti.lms.models import Delivery
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Call, Person, Site

COURSES = 8  # in each of the two LMSs
# A link's own column keeps a Moodle teacher's edit whatever is sent. One that FOKE adds does not.
LINKED, ADDED = ["a", "b"], ["c", "d", "e"]
# A call that hangs outlasts FOKE's timeout.
FAULTS = api.Faults(throttle=0.065, fail_before=0.065, fail_after=0.067, hang=0.003)
REGRADED, EDITED = 0.1, 0.04
# What has not arrived by then is lost.
LONGEST_SECONDS = 5400


def measure(students: int) -> dict[str, Any]:
    return Run(students, kills=5, options=[]).figures()


def measure_control() -> dict[str, Any]:
    """The same run with a careless sender, to show that each count can rise."""
    careless = ["--include", "benchmarks.lti.careless"]
    return {"control": Run(students=6, kills=1, options=careless).figures()}


class Run:
    def __init__(self, students: int, kills: int, options: list[str]) -> None:
        self.dice, self.kills = random.Random(0), kills
        self.worker = ["worker", "fast", *options]
        self.sites = [new_site(dialect) for dialect in ("moodle", "canvas")]
        marks = [mark for site in self.sites for mark in _marks(site, students)]
        self.marks = {mark.key: mark for mark in marks}
        self.deliveries = Delivery.objects.filter(column__in={mark.column for mark in marks})
        self.events: Counter[str] = Counter()
        self.workers = ExitStack()

    def figures(self) -> dict[str, Any]:
        for site, status in zip(self.sites, (429, 403), strict=True):
            api.set_faults(site, replace(FAULTS, throttle_status=status))
        began = time.monotonic()
        self._release_all()
        with process("scheduler"), self.workers:
            self._start_workers()
            self._disturb(until=began + LONGEST_SECONDS)
        calls = Call.objects.filter(site__in=self.sites)
        return {
            **tally(list(self.marks.values()), self.sites),
            **self.events,
            "calls": calls.count(),
            "share_of_calls_failed": round(calls.exclude(fault="").count() / calls.count(), 3),
            "grade_seconds": round(time.monotonic() - began),
        }

    def _release_all(self) -> None:
        marks = list(self.marks.values())
        self.dice.shuffle(marks)
        with transaction.atomic():
            for mark in marks:
                if self.dice.random() < EDITED / 2:
                    mark.edit_in_lms(self.dice)
                mark.release(self.dice)

    def _start_workers(self) -> None:
        for _ in range(2):
            self.workers.enter_context(process(*self.worker))

    def _disturb(self, until: float) -> None:
        """Until nothing waits. Kills and flushes alternate, at even steps of the progress."""
        seen: set[tuple[int, str]] = set()
        upsets = [self._empty_redis, self._kill_workers] * self.kills
        step = len(self.marks) / (len(upsets) + 1)
        while time.monotonic() < until:
            time.sleep(2)
            settled = self.deliveries.exclude(state=Delivery.State.WAITING)
            for key in sorted(set(settled.values_list("column", "user_id")) - seen):
                seen.add(key)
                self._change_mind(self.marks[key], REGRADED, EDITED)
            for mark in between_tries(self.marks):
                self._change_mind(mark, REGRADED, 2 * EDITED)
            if upsets and len(seen) >= step * (2 * self.kills - len(upsets) + 1):
                upsets.pop(0)()
                print(f"{len(seen)} of {len(self.marks)} marks", file=sys.stderr)
            if not self.deliveries.filter(state=Delivery.State.WAITING).exists():
                return

    def _change_mind(self, mark: Mark, regraded: float, edited: float) -> None:
        """An edit in the LMS is always followed by a regrade in FOKE, which must not replace it."""
        throw = self.dice.random()
        if throw < edited and mark.edit is None:
            mark.edit_in_lms(self.dice)
        if throw < edited + regraded:
            mark.release(self.dice)

    def _kill_workers(self) -> None:
        running = OwedJob.objects.filter(leased_until__gt=timezone.now()).count()
        self.workers.close()
        self.events.update(workers_killed=2, jobs_cut_off=running)
        self._start_workers()

    def _empty_redis(self) -> None:
        Redis.from_url(settings.CELERY_BROKER_URL).flushall()
        self.events.update(redis_emptied=1)


def _marks(site: Site, students: int) -> list[Mark]:
    marks: list[Mark] = []
    people: Sequence[str | Person] = ["Student"] * students
    for _ in range(COURSES):
        course, context = new_course(site)
        enrolled = [api.enrol(course, who) for who in people]
        people = [enrolment.person for enrolment in enrolled]
        for key in LINKED + ADDED:
            column = outbox.column_for(context, key, key, POINTS)
            if key in LINKED:
                api.add_activity(course, key, maximum=POINTS, resource_id=key)
            else:
                outbox.create_in_lms(column)
            marks += [Mark(column, student) for student in enrolled]
    return marks
