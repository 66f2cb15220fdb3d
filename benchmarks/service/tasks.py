"""Every job, scheduled task and command, on the large course, with something for it to do."""

import os
import re
import resource
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

from django.db import connection
from django.utils import timezone

from benchmarks.service.findings import Timing
from benchmarks.service.pages import prepared
from benchmarks.service.timing import Stopwatch, TooSlow, at_most
from foke_core.commands.files import progress
from foke_lti.courses.models import MapState
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.homework.models import Submission
from foke_lti.homework.releasing import pass_on_all
from foke_lti.integration.models import CourseCopy
from foke_lti.jobs.owed import JOBS, Job, Later
from foke_lti.jobs.schedule import SCHEDULE
from foke_lti.learning.checkups import check_course
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Checkup, Evidence, Summary, SupportDecision
from foke_lti.learning.summaries import FRESH_FOR
from foke_lti.privacy.models import Retention
from foke_lti.site.celery import app
from foke_lti.site.cli import ADMINISTRATION
from foke_lti.site.processes import command
from foke_lti.tutor.models import Draft, Exchange, Hints
from tests.site.outsiders import undone
from tests.site.rows import Rows

# These call an LMS or read an uploaded file, and are in benchmarks.lti and benchmarks.imports.
ELSEWHERE = {"sync_roster", "sync_course", "sync_homework", "run_lane", "derive_outdated"}
ELSEWHERE |= {"advance_upload", "read_shared"}


def time_tasks(patience: int, only: str = "") -> dict[str, Timing]:
    """Each runs once, for at most `patience` seconds. `only` is a pattern for their names."""
    app.loader.import_default_modules()
    rows, watch, found = prepared(), Stopwatch(), {}
    # A worker loads these once.
    CourseEncoder(rows.course).encode(["Words."])
    import_module("foke_core.tracing.selection")
    for name, work in _tasks(rows):
        if re.search(only, name):
            progress(name)
            with undone():
                ready = work()
                try:
                    with at_most(patience):
                        found[name] = watch.time(ready)
                except TooSlow:
                    found[name] = Timing(1000 * patience, 1000 * patience, cut_off=True)
    for name in ADMINISTRATION:
        if re.search(only, f"command {name}"):
            found[f"command {name}"] = _command(name, patience)
    return found


def _tasks(rows: Rows) -> Iterator[tuple[str, Callable[[], Callable[[], None]]]]:
    """Each with what sets the scene, and returns what is to be timed."""
    for name in SCHEDULE:
        yield f"scheduled {name.rpartition('.')[2]}", partial(resolve_name, name)
    for job in JOBS.values():
        name = job.function.__name__
        if job.queue != "llm" and name not in ELSEWHERE and ".sandbox." not in job.name:
            yield f"job {name}", partial(_with_work, job, rows)
    yield "job check_course, with no refit due", partial(_freshly_fitted, rows)


def _freshly_fitted(rows: Rows) -> Callable[[], None]:
    answers = Evidence.objects.filter(member__course=rows.course).count()
    Checkup.objects.update(contested_at=timezone.now(), contested_answers=answers)
    return _with_work(check_course, rows)


def _with_work(job: Job, rows: Rows) -> Callable[[], None]:
    course, member, ids = rows.course, rows.student.member, rows.ids
    question = course.questions.get(id=ids["question_id"])
    record(Evidence.Source.API, [Result(member.id, question, "new", 1, timezone.now())])
    Summary.objects.filter(member__course=course).update(made_at=timezone.now() - 2 * FRESH_FOR)
    SupportDecision.objects.filter(member=member).update(settled=False, reward=None)
    MapState.objects.filter(course=course).update(material="")
    CourseCopy.objects.update(state=CourseCopy.State.APPROVED)
    Exchange.objects.filter(id=ids["exchange_id"]).update(finding=None)
    Submission.objects.filter(id=ids["submission_id"]).update(reading=None, feedback=None)
    Draft.objects.filter(id=ids["draft_id"]).update(text="")
    Retention.objects.create(institution=rows.institution, chats=365, leavers=365, courses=365)
    piles = [ids["link_id"], member.submissions.earliest("id").homework_id]  # waiting, released
    subjects = ids | {
        "course_id": course.id,
        "homework_id": piles[job is pass_on_all],
        "hints_id": Hints.objects.create(evidence_id=ids["evidence_id"]).id,
        "institution_id": rows.institution.id,
        "mastery_id": member.masteries.get(concept=ids["concept_id"]).id,
    }
    (parameter,) = signature(job.function).parameters

    def run() -> None:
        with suppress(Later):
            job.function(subjects[parameter])

    return run


def _command(name: str, patience: int) -> Timing:
    """Its CPU is the command's own. No workers run, which `doctor` reports."""
    progress(f"command {name}")
    backup, variables = Path(os.environ["FOKE_DATA_DIR"], "backup"), dict(os.environ)
    arguments = [str(backup)] if name in ("backup", "restore") else []
    empty = f"{connection.settings_dict['NAME']}_restored"
    cut_off = Timing(1000 * patience, 1000 * patience, cut_off=True)
    with connection.cursor() as cursor:
        if name == "restore":
            if not backup.exists():
                return cut_off
            cursor.execute(f"CREATE DATABASE {empty}")
            variables["DATABASE_URL"] += "_restored"
        cpu, clock = _cpu_of_children(), time.perf_counter()
        try:
            done = subprocess.run(
                command(name, *arguments), env=variables, capture_output=True, timeout=patience
            )
        except subprocess.TimeoutExpired:
            backup.unlink(missing_ok=True)
            return cut_off
        finally:
            cursor.execute(f"DROP DATABASE IF EXISTS {empty} WITH (FORCE)")
    if done.returncode and name != "doctor":
        raise SystemExit(f"foke {name} failed: {done.stderr.decode()}")
    return Timing(1000 * (time.perf_counter() - clock), 1000 * (_cpu_of_children() - cpu))


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
