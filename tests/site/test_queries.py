"""How many queries each page makes: as many as queries.json says, however large the class.

After changing a page, `RECORD_QUERIES=1 pytest tests/site/test_queries.py` writes that file again.
"""

import json
import os
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.service.copies import owned_by
from foke_lti.courses.models import Member
from foke_lti.homework.marking import draft_mark, save_marks
from foke_lti.homework.models import Appeal, Mark
from foke_lti.homework.releasing import release
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.models import SupportDecision
from foke_lti.lms.models import Delivery
from tests.site.outsiders import undone
from tests.site.pages import pages_of
from tests.site.rows import Rows

pytestmark = pytest.mark.django_db

RECORDED = Path(__file__).with_name("queries.json")
FAR = 10**9  # past every id


def copy_students(course, number):
    """Doubles the class, with all that its students have done. The copies form a group."""
    students = course.students()
    owned = owned_by(students, without=["Visit"]) | {Delivery: Delivery.objects.all()}
    rows = {model: list(each) for model, each in owned.items()}
    ids = {model: {row.pk for row in each} for model, each in rows.items()}
    for model, copies in rows.items():
        for row in copies:
            for field in model._meta.concrete_fields:
                target = field.related_model or (field.primary_key and model)
                if (value := getattr(row, field.attname)) and field.name == "user_id":
                    row.user_id = f"{value} {number}"
                elif target in ids and value in ids[target]:
                    setattr(row, field.attname, value + FAR * 2**number)
        model._base_manager.bulk_create(copies)
    course.groups.create(name=f"Copies {number}").members.set(rows[Member])
    return rows[Member]


def queries(request, *arguments):
    with CaptureQueriesContext(connection) as made:
        response = request(*arguments)
        content = response.getvalue()
    assert response.status_code < 500
    return sum("SAVEPOINT" not in query["sql"] for query in made), content


def counts_of(pages):
    """On a second visit, since a first may fill a cache or ask a worker for something."""
    found = {}
    for page in pages:
        with undone():
            if page.client.get(page.address).status_code != 405:
                found[page.label], content = queries(page.client.get, page.address)
                if b'name="csv"' in content:
                    csv = queries(page.client.post, page.address, {"csv": "1"})
                    found[f"{page.label}: CSV"] = csv[0]
    return found


def test_each_page_makes_its_recorded_queries_however_large_the_class(course_in_use):
    rows = Rows(*course_in_use)
    course, teacher = rows.course, rows.teacher.member
    # The kinds of help are drawn by lot, and each has queries of its own.
    SupportDecision.objects.update(action=[0.9] * 5)
    (classmate,) = copy_students(course, 0)
    work = classmate.submissions.get()
    save_marks(work.homework, [draft_mark(work.homework, work, teacher, {"overall": 5})])
    release(work.homework, Mark.objects.all(), teacher)
    Appeal.objects.create(submission=work, reason="Why?")
    copy_students(course, 1)
    OwedJob.objects.all().delete()
    pages = list(pages_of(rows))

    few = counts_of(pages)
    copy_students(course, 2)
    many = counts_of(pages)

    assert rows.teacher.read("heat-map").count("Student One") == 8
    assert many == few
    if os.environ.get("RECORD_QUERIES"):
        RECORDED.write_text(json.dumps(few, indent=0, sort_keys=True) + "\n")
    assert few == json.loads(RECORDED.read_text())
