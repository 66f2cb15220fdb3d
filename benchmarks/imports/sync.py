"""A first and a repeated sync of a large course, from the sandbox LMS over HTTP.

The jobs that this owes (the map, tags and tracing) have their own benchmarks and are not run.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.test import override_settings
from django.utils import timezone

from foke_lti.lms import tickets
from foke_lti.lms.models import Institution
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Enrolment
from foke_lti.sandbox.native import acts
from foke_lti.sandbox.native.models import Attempt, Item, Standing
from tests.connectors.campus import Campus
from tests.support import services
from tests.support.sandbox import School

STUDENTS = 300
QUIZZES = 20
QUESTIONS = 10


def measure() -> dict[str, object]:
    with _served():
        by_lms = {dialect: _course(dialect) for dialect in ("moodle", "canvas")}
    figures = {
        f"{lms}_{name}": value for lms, each in by_lms.items() for name, value in each.items()
    }
    return {
        "quiet_sync_calls": max(each["quiet_sync_calls"] for each in by_lms.values()),
        **figures,
    }


@contextmanager
def _served() -> Iterator[None]:
    port = services.free_port()
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "gunicorn", "foke_lti.site.wsgi", "--threads=4"]
    command += [f"--bind=127.0.0.1:{port}", "--log-level=warning"]
    with subprocess.Popen(command, env=os.environ | {"FOKE_URL": url}) as server:
        try:
            services.wait_for(lambda: services.listening(port), what="the sandbox")
            with override_settings(FOKE_URL=url):
                yield
        finally:
            server.terminate()


def _course(dialect: str) -> dict[str, float]:
    invitation = tickets.invitation_url(Institution.objects.create(name=dialect))
    school = School.around(api.create_site(dialect), invitation)
    students = [school.student, *(api.enrol(school.course, f"S {n}") for n in range(1, STUDENTS))]
    campus = Campus(school)
    quizzes = [_taken_quiz(campus, number, students) for number in range(QUIZZES)]
    campus.connect()
    figures = _timed(campus, "first", lambda: campus.press("sync"))
    figures |= _timed(campus, "second", campus.sync)
    figures |= _timed(campus, "quiet", campus.sync)
    acts.attempt(quizzes[0], students[0], ["right"] * QUESTIONS, timezone.now())
    figures |= _timed(campus, "one_attempt", campus.sync)
    if (stored := campus.evidence.count()) != (STUDENTS * QUIZZES + 1) * QUESTIONS:
        raise SystemExit(f"Only {stored} results arrived. {campus.feed.problem}")
    print(dialect, figures, file=sys.stderr)
    return figures


def _taken_quiz(campus: Campus, number: int, students: list[Enrolment]) -> Item:
    texts = (rf"<p>Solve \({number + 2}x = {n + 1}\).</p>" for n in range(QUESTIONS))
    quiz = campus.quiz(f"Quiz {number}", dict.fromkeys(texts, ["right", "a", "b", "c"]))
    chance, at = random.Random(number), timezone.now() - timedelta(days=QUIZZES - number)
    ids = list(quiz.questions.values_list("pk", flat=True))
    attempts = []
    for student in students:
        answers = [[id, *chance.choice([("right", 1), ("a", 0)])] for id in ids]
        attempt = Attempt(number=1, answers=answers, finished_at=at, changed_at=at)
        attempt.standing = Standing(
            item=quiz, person=student.person, score=attempt.points, submitted_at=at, graded_at=at
        )
        attempts.append(attempt)
    Standing.objects.bulk_create(attempt.standing for attempt in attempts)
    Attempt.objects.bulk_create(attempts)
    return quiz


def _timed(campus: Campus, name: str, sync: Callable[[], object]) -> dict[str, float]:
    campus.site.calls.all().delete()
    start, cpu_start = time.perf_counter(), time.process_time()
    sync()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    return {
        f"{name}_sync_calls": campus.site.calls.count(),
        f"{name}_sync_seconds": round(seconds, 2),
        f"{name}_sync_cpu_seconds": round(cpu_seconds, 2),
    }
