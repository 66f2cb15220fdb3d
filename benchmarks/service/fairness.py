"""One course imports a term's results, while the students of another go on answering."""

import math
import random
import time
from datetime import timedelta
from itertools import product

from django.core.files.base import ContentFile
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from benchmarks.service import watching
from benchmarks.service.cluster import Cluster
from benchmarks.service.load import dismiss, practising, seated
from benchmarks.service.sizes import LARGE, ORDINARY
from benchmarks.service.watching import milliseconds
from foke_lti.api.items import item_id, items_of
from foke_lti.courses.models import Course, Role
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads import intake
from foke_lti.learning.tracing import trace_member
from tests.support.people import Person
from tests.support.services import wait_for

RESULTS_EACH, ANSWERING = 50, 40


def fairness(seconds: int) -> dict[str, object]:
    """From the upload until so many seconds after its results were recorded."""
    large, other = (Course.objects.get(context__title=title) for title in (LARGE, ORDINARY))
    importing = list(large.students().values_list("id", flat=True))
    large.students().update(
        email=Concat("user_id", Value("@example.edu"), output_field=TextField())
    )
    teacher = Person(large, Role.TEACHER)
    with Cluster() as cluster:
        students = seated(cluster, list(other.students().order_by("id")[:ANSWERING]))
        watching.note_plans()
        with practising(list(students.values()), math.inf) as began:
            upload = intake.receive(large, ContentFile(_table(large).encode(), "results.csv"))
            _reaches(upload, Upload.State.MATCHING)
            (form,) = teacher.get("match-upload", upload.id).xpath(
                "//form[.//*[@name='visibility']]"
            )
            sent = dict(form.form_values()) | {"visibility": "shown"}
            teacher.post("match-upload", sent, upload.id)
            _reaches(upload, Upload.State.ADDED)
            recorded = time.time()
            time.sleep(seconds)
            left = trace_member.owed(*importing).count()
            dismiss(students.values())
        mastery, later = (watching.mastery_waits(students, at) for at in (began, recorded))
    waits = [w for each in students.values() for w in each.waits if w.began >= began]
    return {
        "import_results": upload.outcome["added"],
        "import_seconds": round(recorded - began),
        "import_students_traced_a_second": round((len(importing) - left) / seconds, 1),
        "import_students_left": left,
        "beside_import_student_p95_ms": milliseconds(
            wait.seconds for wait in waits if wait.kind in ("answer", "page")
        ),
        "beside_import_errors": sum(bool(wait.error) for wait in waits),
        "beside_import_mastery_p95_ms": milliseconds(mastery),
        "beside_backlog_mastery_p95_ms": milliseconds(later),
        "beside_import_mastery_worst_ms": milliseconds(mastery, 100),
    }


def _table(course: Course) -> str:
    chance, start = random.Random(1), timezone.now() - timedelta(days=3)
    items = chance.sample([item_id(row) for row in items_of(course)], RESULTS_EACH)
    students = course.students().values_list("email", flat=True)
    rows = (
        f"{student},{item},{chance.randint(0, 1)},{(start + timedelta(minutes=n)).isoformat()}"
        for (n, item), student in product(enumerate(items), students)
    )
    return "\n".join(["student,question,score,time", *rows])


def _reaches(upload: Upload, state: str) -> None:
    def has_arrived() -> bool:
        upload.refresh_from_db(fields=["state", "problem", "outcome"])
        if upload.problem:
            raise SystemExit(upload.problem)
        return upload.state == state

    wait_for(has_arrived, 300, f"the upload to be {state}")
