"""Students who answer every ten seconds, while the slow worker fits and annotates."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.utils import timezone

from benchmarks.service import watching
from benchmarks.service.cluster import Cluster
from benchmarks.service.sizes import LARGE
from benchmarks.service.student import Student
from benchmarks.service.watching import milliseconds
from foke_core.commands.files import progress
from foke_lti.courses.access import start_visit
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.models import Course, Member, Role
from foke_lti.jobs.owed import Job
from foke_lti.learning.checkups import check_course
from foke_lti.learning.tracing import trace_member
from tests.support.services import wait_for

EVERY, RAMP = 10, 20  # seconds between a student's answers, and before the measuring starts


def load(count: int, seconds: int, *, background: bool = True) -> dict[str, object]:
    course = Course.objects.get(context__title=LARGE)
    others = Course.objects.exclude(id=course.id).order_by("-id").values_list("id", flat=True)
    # A course's fit waits for its own tags, so other courses are annotated, one after another.
    subjects = {check_course: iter([course.id, *others.reverse()]), tag_course: iter(others)}
    with Cluster() as cluster:
        students = seated(cluster, list(course.students().order_by("id")[:count]))
        watching.note_plans()
        jobs = [KeptGoing(*each) for each in subjects.items() if background]
        wait_for(lambda: _all_running(jobs), 180, "the slow jobs to start")
        with practising(list(students.values()), RAMP + seconds) as began:
            time.sleep(RAMP)
            before, busy = watching.cpu_seconds(cluster), []
            while time.time() < began + RAMP + seconds:
                busy.append(_all_running(jobs))
                time.sleep(0.5)
            after = watching.cpu_seconds(cluster)
        memory = {f"{n}_rss_mb": watching.megabytes(cluster, n) for n in ("web", "fast", "slow")}
        mastery = watching.mastery_waits(students, began + RAMP)

    everything = [wait for student in students.values() for wait in student.waits]
    waits = [wait for wait in everything if wait.began >= began + RAMP]
    for kind in sorted({wait.kind for wait in waits}):
        times = [wait.seconds for wait in waits if wait.kind == kind]
        spread = ", ".join(f"p{n} {milliseconds(times, n)}" for n in (50, 95, 99))
        progress(f"{kind}: {len(times)} times; {spread} ms")
    if errors := Counter(f"{wait.kind}: {wait.error}" for wait in everything if wait.error):
        progress(f"Errors: {dict(errors)}")
    return {
        "students_answering": len(students),
        "answers_a_second": round(len(mastery) / seconds, 1),
        "student_p95_ms": milliseconds(w.seconds for w in waits if w.kind in ("answer", "page")),
        "student_errors": errors.total(),
        "mastery_p50_ms": milliseconds(mastery, 50),
        "mastery_p95_ms": milliseconds(mastery),
        **memory,
        "cpu_ms_an_answer": {
            name: round(1000 * (after[name] - before[name]) / len(mastery), 1) for name in after
        },
        "share_with_fit_and_annotation": round(background * sum(busy) / len(busy), 2),
    }


def seated(cluster: Cluster, members: Sequence[Member]) -> dict[int, Student]:
    """By the member's id. Each has launched, and has had their path brought up to date."""
    progress(f"Bringing {len(members)} students' paths up to date")
    ids = [member.id for member in members]
    trace_member.owe(*ids)
    wait_for(lambda: not trace_member.owed(*ids).exists(), 60 + 2 * len(ids), "their paths")
    concepts = list(members[0].course.concepts.values_list("id", flat=True))
    students = {}
    for number, member in enumerate(members):
        visit = start_visit(member, Role.STUDENT)
        start = visit.url("practise", concepts[number % len(concepts)])
        students[member.id] = Student(cluster.port, visit.root, visit.secret, start, number)
        students[member.id].page = students[member.id].open("page", visit.url("path"))
        students[member.id].find_question()
    return students


@contextmanager
def practising(students: Sequence[Student], seconds: float) -> Iterator[float]:
    """Yields when they began, each at a random moment of the first ten seconds."""
    began = time.time()
    with ThreadPoolExecutor(len(students)) as pool:
        threads = [
            pool.submit(
                each.practise, began + each.chance.uniform(0, EVERY), EVERY, began + seconds
            )
            for each in students
        ]
        try:
            yield began
        except BaseException:
            dismiss(students)
            raise
        for thread in threads:
            thread.result()


def dismiss(students: Iterable[Student]) -> None:
    for each in students:
        each.has_left = True


class KeptGoing:
    """Owes a job for its next subject as soon as it is done with one."""

    def __init__(self, job: Job, subjects: Iterator[int]) -> None:
        self.job, self.subjects, self.subject = job, subjects, 0

    def is_running(self) -> bool:
        if not (row := self.job.owed(self.subject).first()):
            self.subject = next(self.subjects)
            self.job.owe(self.subject)
        return bool(row and row.leased_until and row.leased_until > timezone.now())


def _all_running(jobs: Sequence[KeptGoing]) -> bool:
    return sum(job.is_running() for job in jobs) == len(jobs)
