"""One run: people work while the faults follow one another, and then FOKE is left to catch up."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from benchmarks.faults.checks import faults_in, with_planted_faults
from benchmarks.faults.people import Learner, Ledger
from benchmarks.faults.school import people_in
from benchmarks.faults.upsets import Upsets, a_sentence_of
from benchmarks.lti.school import new_site
from benchmarks.service.cluster import Cluster
from foke_core.commands.files import progress
from foke_lti.jobs.models import OwedJob
from foke_lti.sandbox.models import Call
from foke_lti.site.celery import app
from foke_lti.tutor.models import Exchange


def run(llm: Any, students: int, patience: int) -> dict[str, Any]:
    app.loader.import_default_modules()
    ledger, stop, llm.reply = Ledger(), threading.Event(), a_sentence_of
    with Cluster(llm=["worker", "llm"]) as cluster:
        assert cluster.port
        people = [
            person
            for dialect in ("moodle", "canvas")
            for person in people_in(new_site(dialect), students, cluster.port, ledger)
        ]
        next(person for person in people if isinstance(person, Learner)).ask()
        _catch_up(patience)  # so that the workers have loaded their models
        upsets = Upsets(cluster, llm, people)
        with ThreadPoolExecutor(len(people)) as pool:
            working = [pool.submit(person.work, stop) for person in people]
            try:
                upsets.in_turn()
            finally:
                stop.set()
        for each in working:
            each.result()
        caught_up = _catch_up(patience)

    for name, error in _overdue().values_list("name", "error"):
        progress(f"Still owed: {name} {error}")
    met = sum((person.events for person in people), upsets.events)
    refused = Counter(w.error for person in people for w in person.waits if w.error)
    if refused:
        progress(f"Pages that failed: {dict(refused)}")
    return {
        "faults": faults_in(ledger)
        | {"jobs_left": _overdue().count(), "gave_up": met.pop("gave_up", 0) + refused.total()},
        "planted": with_planted_faults(ledger),
        "confirmed": {name: len(kept) for name, kept in vars(ledger).items()},
        **met,
        "lms_calls_failed": Call.objects.exclude(fault="").count(),
        "replies_by_llm": Exchange.objects.exclude(claims=[]).count(),
        "catch_up_seconds": caught_up,
    }


def _catch_up(patience: int) -> int:
    """Waits until nothing is owed. Returns the seconds that it waited."""
    progress("waiting for the workers")
    began = time.monotonic()
    while _overdue().exists() and time.monotonic() < began + patience:
        time.sleep(1)
    return round(time.monotonic() - began)


def _overdue() -> QuerySet[OwedJob]:
    """Not those that wait on purpose, as a path's next comment does for hours."""
    soon = timezone.now() + timedelta(minutes=10)
    return OwedJob.objects.filter(Q(due_at__lt=soon) | Q(failures__gt=0))
