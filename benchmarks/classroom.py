"""The teacher's pages on a course of 2,000 students, 500 concepts and a million answers.

    python -m benchmarks.classroom

Twenty simulated students are traced and summarised by the real jobs. The rest are copies of them.
"""

import json
import random
import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.site import throwaway_site

STUDENTS, ORIGINALS, CONCEPTS, QUESTIONS_EACH, ANSWERS_EACH, GROUPS = 2000, 20, 500, 10, 500, 20
RUNS = 5


def build() -> tuple[Any, float]:
    """Returns the school, and the CPU milliseconds that one student's summary took."""
    from django.db import connection

    from foke_lti.courses.models import Member, Tag
    from foke_lti.jobs.models import OwedJob
    from foke_lti.learning.evidence import record
    from foke_lti.learning.models import Evidence, Mastery, Summary, Traced
    from foke_lti.learning.summaries import summarise_class
    from foke_lti.learning.tracing import update_mastery
    from tests.mastery.school import School

    school, chance = School(CONCEPTS, QUESTIONS_EACH), random.Random(1)
    course, concepts = school.course, school.concepts
    for n, concept in enumerate(concepts):
        concept.parent = concepts[n - n % 20] if n % 20 else None
        concept.save()
    # With a second tag, every student has a level on every concept: the most that a page can meet.
    Tag.objects.bulk_create(
        Tag(question=question, concept=concepts[n // QUESTIONS_EACH - 1], source="teacher")
        for n, question in enumerate(school.questions)
    )
    members = Member.objects.bulk_create(
        Member(course=course, user_id=f"s{n}", name=f"Student {n}", role="student")
        for n in range(STUDENTS)
    )
    for n in range(GROUPS):
        course.groups.create(name=f"Group {n}").members.set(members[n::GROUPS])
    for member in members[:ORIGINALS]:
        results = (
            school.result(
                member,
                n * QUESTIONS_EACH + chance.randrange(QUESTIONS_EACH),
                float(chance.random() < 0.6),
                days_ago=60 * (1 - n / ANSWERS_EACH),
                given=chance.choice(["No", "Maybe"]),
            )
            for n in range(ANSWERS_EACH)
        )
        record(Evidence.Source.API, results)
        update_mastery(member)
    began = time.process_time()
    summarise_class.owe(course.id)
    while summarise_class.owed(course.id):
        summarise_class.run(course.id)
    each = (time.process_time() - began) * 1000 / ORIGINALS
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # skips checking foreign keys
        for model in (Evidence, Mastery, Traced, Summary):
            table = model._meta.db_table
            fields = [f for f in model._meta.fields if f.name not in ("id", "member")]
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {table} (member_id, {columns}) SELECT member_id + n * %s, {columns} "
                f"FROM {table}, generate_series(1, %s) n",
                [ORIGINALS, STUDENTS // ORIGINALS - 1],
            )
        cursor.execute("ANALYZE")
    OwedJob.objects.all().delete()
    return school, each


def measure(school: Any) -> dict[str, list[int]]:
    """Each page's median milliseconds for the whole class: by the clock, and of CPU."""
    from django.db import connection

    from tests.support.people import Person

    with connection.cursor() as cursor:
        cursor.execute("SET max_parallel_workers_per_gather = 0")  # their time would not be seen
        cursor.execute("SELECT pg_backend_pid()")
        database = Path(f"/proc/{cursor.fetchone()[0]}/schedstat")

    def clocks() -> np.ndarray:
        busy = time.process_time() + int(database.read_text().split()[0]) / 1e9
        return np.array([time.perf_counter(), busy])

    teacher, found = Person(school.course, "teacher"), {}
    student, concept = school.course.students().first().id, school.concepts[-1].id
    for page in (
        *([name] for name in ("overview", "inbox", "class", "heat-map", "trends", "roster")),
        ["groups"],
        ["attention", "stuck"],
        ["class-concept", concept],
        ["student", student],
    ):
        times = []
        for _ in range(RUNS):
            began = clocks()
            assert teacher.status(*page) == 200
            times.append(clocks() - began)
        found[str(page[0])] = [round(1000 * each) for each in np.median(times, axis=0)]
    return found


def main() -> None:
    with throwaway_site():
        school, summary = build()
        pages = measure(school)
    for name, (clock, cpu) in pages.items():
        print(f"{name}: {clock} ms, {cpu} ms of CPU")
    clock, cpu = map(max, zip(*pages.values(), strict=True))
    figures = {"slowest_page_ms": clock, "slowest_page_cpu_ms": cpu}
    print(json.dumps(figures | {"summary_cpu_ms": round(summary)}))


if __name__ == "__main__":
    main()
