"""The faults. Each is done only to a process or server that this run started."""

import os
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from redis import Redis

from benchmarks.faults.people import Person
from benchmarks.service.cluster import Cluster
from foke_core.commands.files import progress
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Call, Site
from tests.support import services

OUTAGE, AIMING, LONGEST_WAIT = 3, 5, 120  # seconds
ANSWERS_BETWEEN, CALLS_FAILED = 24, 4


def a_sentence_of(prompt: str) -> str:
    """The stand-in LLM says what the lesson does."""
    return "".join(re.findall(r"To find the [^.\n]+\.", prompt)[:1]) or "Add the readings up."


class Upsets:
    def __init__(self, cluster: Cluster, llm: Any, people: Sequence[Person]) -> None:
        self.cluster, self.llm, self.people = cluster, llm, people
        self.events: Counter[str] = Counter()

    def in_turn(self) -> None:
        """The outages of the LMS and the LLM last through the faults that come between."""
        steps: list[Callable[[], None]] = [
            self.kill_web_processes,
            self.take_the_llm_away,
            self.crash_the_database,
            self.take_the_lms_away,
            self.kill_the_web_server,
            self.bring_the_llm_back,
            self.lose_the_lms_replies,
            self.kill_workers_and_empty_the_broker,
            self.kill_web_processes,
            self.bring_the_lms_back,
            self.empty_the_broker,
        ]
        for step in steps:
            self._let_students_work()
            progress(step.__name__.replace("_", " "))
            step()
        self._let_students_work()

    def kill_web_processes(self) -> None:
        """gunicorn replaces them."""
        children = self.cluster.processes("web")[1:]
        self._catch_a_form()
        for child in children:
            child.kill()
        self.events["processes_killed"] += len(children)

    def kill_the_web_server(self) -> None:
        self._catch_a_form()
        self._kill("web")
        self.cluster.start("web")

    def kill_workers_and_empty_the_broker(self) -> None:
        names = [name for name in self.cluster.running if name != "web"]
        fast = [name for name, job in JOBS.items() if job.queue == "fast"]
        _wait_until(_running_jobs().filter(name__in=fast).exists, AIMING)
        self._kill(*names)
        self.events["jobs_cut_off"] += _running_jobs().count()
        time.sleep(OUTAGE)
        self.empty_the_broker()
        for name in names:
            self.cluster.start(name)

    def empty_the_broker(self) -> None:
        if os.environ["REDIS_URL"]:
            redis = Redis.from_url(os.environ["REDIS_URL"])
            lost = sum(redis.llen(key) for key in redis.scan_iter(_type="list"))
            redis.flushall()
        else:
            messages = list(settings.FOKE_DATA_DIR.glob("broker/*.msg"))
            for message in messages:
                message.unlink(missing_ok=True)
            lost = len(messages)
        self.events["messages_lost"] += lost

    def crash_the_database(self) -> None:
        """SQLite has no server, so its crash is the death of every process that has it open."""
        if connection.vendor == "sqlite":
            names = list(self.cluster.running)
            connection.close()
            self._catch_a_form()
            self._kill(*names)
            time.sleep(OUTAGE)
            for name in names:
                self.cluster.start(name)
            return
        with connection.cursor() as cursor:
            cursor.execute("SHOW data_directory")
            folder = Path(cursor.fetchone()[0])
        connection.close()
        self._catch_a_form()
        _control_postgres(folder, "stop", "--mode=immediate")
        time.sleep(OUTAGE)
        _control_postgres(folder, "restart", f"--log={folder.with_name('log')}")

    def take_the_llm_away(self) -> None:
        self.llm.reply = lambda _: self.events.update(llm_calls_failed=1)

    def bring_the_llm_back(self) -> None:
        _wait_until(lambda: self.events["llm_calls_failed"] > 0)
        self.llm.reply = a_sentence_of

    def take_the_lms_away(self) -> None:
        _set_faults(api.Faults(fail_before=1))

    def lose_the_lms_replies(self) -> None:
        """It takes the calls again, but answers half of the scores with an error."""
        _wait_until(lambda: Call.objects.filter(fault="fail_before").count() >= CALLS_FAILED)
        _set_faults(api.Faults(fail_after=0.5, kinds=("score",)))
        _wait_until(lambda: Call.objects.filter(fault="fail_after").count() >= CALLS_FAILED)

    def bring_the_lms_back(self) -> None:
        _set_faults(api.Faults())

    def _let_students_work(self) -> None:
        """By their progress and not by the clock, so that a slow machine meets the same test."""
        answers = self.people[0].ledger.answers
        enough = len(answers) + ANSWERS_BETWEEN
        _wait_until(lambda: len(answers) >= enough)

    def _catch_a_form(self) -> None:
        """Waits for a moment at which someone's form is on its way."""
        _wait_until(lambda: any(person.is_sending for person in self.people), AIMING)

    def _kill(self, *names: str) -> None:
        for name in names:
            self.events["processes_killed"] += len(self.cluster.processes(name))
            self.cluster.kill(name)


def _running_jobs() -> Any:
    return OwedJob.objects.filter(leased_until__gt=timezone.now())


def _wait_until(condition: Callable[[], bool], seconds: float = LONGEST_WAIT) -> None:
    """Or until the time is up. The run's figures show which faults were really met."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not condition():
        time.sleep(seconds / 500)


def _set_faults(faults: api.Faults) -> None:
    for site in Site.objects.all():
        api.set_faults(site, faults)


def _control_postgres(folder: Path, *arguments: str) -> None:
    subprocess.run(
        [services.postgres_folder() / "pg_ctl", "-D", folder, *arguments],
        user=folder.stat().st_uid,
        cwd=folder,
        check=True,
        capture_output=True,
    )
