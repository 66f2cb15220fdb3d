"""Fills an empty PostgreSQL database with an institution. The same size gives the same rows."""

import random

from django.db import connection
from django.db.models import F
from django.utils import timezone

from benchmarks.service import term
from benchmarks.service.copies import indexes_rebuilt, multiply, owned_by
from benchmarks.service.material import furnish
from benchmarks.service.sizes import Shape, Size
from foke_core.commands.files import progress
from foke_lti.courses.models import Course, Member, Question, Tag
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS, Job
from foke_lti.learning.checkups import check_course
from foke_lti.learning.models import Evidence, Mastery
from foke_lti.learning.summaries import summarise_class
from foke_lti.learning.tracing import trace_member
from foke_lti.lms.models import Context, Delivery, Institution, Registration
from foke_lti.sandbox.demo.support import simulate_help
from foke_lti.site.celery import app

SEED, GROUP_SIZE = 12, 25
# The map and the tags are made up, and there is no LMS to send grades to.
NOT_RUN = ("build_map", "tag_course", "study_course", "run_lane")
# These hold ids inside JSON or arrays, which would be wrong in another course.
BOUND_TO_COURSE = ("Path", "Summary", "Predictor", "CheckCalibration", "CourseSequencer")


def generate(size: Size) -> dict[str, int]:
    app.loader.import_default_modules()
    institution = Institution.objects.create(name="Generated")
    lms = institution.registrations.create(
        name="LMS", product="moodle", issuer="lms", client_id="1"
    )
    _course(lms, size.ordinary, fitted=False)
    progress("Copying the ordinary course")
    with indexes_rebuilt(Evidence):
        multiply(owned_by(Context.objects.all(), without=BOUND_TO_COURSE), size.courses - 1)
    _course(lms, size.large, fitted=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return counts()


def counts() -> dict[str, int]:
    return {
        "students": Member.objects.filter(role="student").count(),
        "courses": Course.objects.count(),
        "answers": Evidence.objects.count(),
    }


def _course(lms: Registration, shape: Shape, *, fitted: bool) -> None:
    progress(f"{shape.title}: material and answers")
    chance = random.Random(SEED)
    context = lms.contexts.create(lti_id=shape.title, title=shape.title)
    course = Course.objects.create(context=context, launched_on=timezone.localdate())
    furnish(course, shape, chance)
    students = term.enrol(course, shape)
    term.practise(course, students, shape, SEED)
    originals = course.students()
    Evidence.objects.filter(member__in=originals).update(recorded_at=F("answered_at"))
    originals.update(is_simulated=True)
    simulate_help(course)
    originals.update(is_simulated=False)
    term.set_work(course, students, chance)
    with connection.cursor() as cursor:
        tables = (model._meta.db_table for model in (Evidence, Mastery, Member, Question, Tag))
        cursor.execute(f"ANALYZE {', '.join(tables)}")
    progress(f"{shape.title}: feedback, the fit, mastery and paths")
    _work(waiting=trace_member)
    term.mark_first_homework(course, chance)
    if fitted:
        check_course.owe(course.id)
    _work(waiting=trace_member)
    _work()
    summarise_class.owe(course.id)
    _work()
    OwedJob.objects.all().delete()
    sent = Delivery.objects.filter(column__context=context)
    sent.update(state=Delivery.State.SENT, lms_score=F("score"))

    progress(f"{shape.title}: copying its students")
    multiply(owned_by(originals) | {Delivery: sent}, shape.students // shape.originals)
    everyone = list(course.students().order_by("id"))
    for start in range(0, len(everyone), GROUP_SIZE):
        group = course.groups.create(name=f"Group {start // GROUP_SIZE + 1}")
        group.members.set(everyone[start : start + GROUP_SIZE])


def _work(waiting: Job | None = None) -> None:
    """Runs the jobs that are due, apart from the one that is `waiting`."""
    wanted = [name for name, job in JOBS.items() if job != waiting and not name.endswith(NOT_RUN)]
    OwedJob.objects.filter(name__in=[name for name in JOBS if name.endswith(NOT_RUN)]).delete()
    due = OwedJob.objects.filter(name__in=wanted).order_by("due_at")
    while owed := due.filter(due_at__lte=timezone.now()).first():
        JOBS[owed.name].run(owed.subject)
    if failed := due.exclude(error="").first():
        raise SystemExit(f"{failed.name} failed: {failed.error}")
