"""A bank and its results, from the upload form through preview and matching into the evidence log.

The jobs that this owes (the map, tags and tracing) have their own benchmarks and are not run.
"""

import random
import resource
import sys
import time
from datetime import UTC, datetime, timedelta
from statistics import median

from foke_lti.courses.models import Member, Role
from tests.support.people import new_course
from tests.uploads.teacher import Teacher

QUESTIONS = 5000
RESULTS_EACH = 1000
STUDENTS = 500


def measure() -> dict[str, float]:
    _upload(QUESTIONS // 100, STUDENTS // 100)  # loads code and templates, which is no growth
    # A machine's speed drifts, so the short runs lie on both sides of the long one.
    tenths = [_upload(QUESTIONS // scale, STUDENTS // scale) for scale in (10, 10, 1, 10, 10)]
    full = tenths.pop(2)
    tenth, tenth_cpu = (median(run[name] for run in tenths) for name in ("seconds", "cpu_seconds"))
    return full | {
        "tenth_seconds": tenth,
        "growth": round(full["seconds"] / tenth, 2),
        "cpu_growth": round(full["cpu_seconds"] / tenth_cpu, 2),
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


def _upload(questions: int, students: int) -> dict[str, float]:
    course = new_course()
    Member.objects.bulk_create(
        Member(course=course, user_id=str(n), role=Role.STUDENT, email=f"s{n}@example.edu")
        for n in range(students)
    )
    teacher, bank, table = Teacher(course), _bank(questions), _table(questions, students)
    start, cpu = time.perf_counter(), time.process_time()
    teacher.add({"bank.xml": bank})
    middle = time.perf_counter()
    teacher.record("results.csv", table)
    end, cpu = time.perf_counter(), time.process_time() - cpu
    stored = {"questions": course.questions.count(), "results": teacher.evidence.count()}
    if stored != {"questions": questions, "results": students * RESULTS_EACH}:
        raise SystemExit(f"Not everything arrived: {stored}")
    print(f"{stored} in {end - start:.1f} s", file=sys.stderr)
    return stored | {
        "seconds": round(end - start, 2),
        "cpu_seconds": round(cpu, 2),  # FOKE's own, without the database's
        "bank_seconds": round(middle - start, 2),
        "results_seconds": round(end - middle, 2),
    }


def _bank(count: int) -> str:
    def question(n: int) -> str:
        answers = "".join(
            f'<answer fraction="{100 if off == 0 else 0}"><text>{n + off}</text>'
            f"<feedback><text>Put {n + off} back into the equation.</text></feedback></answer>"
            for off in range(4)
        )
        return (
            f'<question type="multichoice"><name><text>Equation {n}</text></name>'
            f'<idnumber>equation-{n}</idnumber><single>true</single><questiontext format="html">'
            rf"<text><![CDATA[<p>Solve \(3x + 4 = {3 * n + 4}\).</p>]]></text></questiontext>"
            f"{answers}</question>"
        )

    return f"<quiz>{''.join(map(question, range(count)))}</quiz>"


def _table(questions: int, students: int) -> str:
    """In order of time, so that each student's results are spread over the whole file."""
    chance, start = random.Random(0), datetime(2026, 1, 5, tzinfo=UTC)
    rows = (
        f"s{student}@example.edu,equation-{chance.randrange(questions)},{chance.randint(0, 1)},"
        f"{(start + timedelta(hours=turn, seconds=student)).isoformat()}"
        for turn in range(RESULTS_EACH)
        for student in range(students)
    )
    return "\n".join(["student,question,score,time", *rows])
