"""Every page and API call on the large course, one at a time, in this process."""

import gc
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from django.db.models import Count
from django.utils import timezone

from benchmarks.service.findings import Timing
from benchmarks.service.material import furnish
from benchmarks.service.sizes import LARGE, Shape
from benchmarks.service.term import enrol
from benchmarks.service.timing import Stopwatch
from foke_lti.api.items import item_id, items_of
from foke_lti.api.serializers import MOST_RESULTS
from foke_lti.courses.models import Course, Role
from foke_lti.homework.marking import draft_mark, save_marks
from foke_lti.homework.models import Homework
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.models import Summary
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import outbox
from foke_lti.tutor.models import Draft, Exchange
from tests.site.pages import Page, pages_of
from tests.site.rows import Rows
from tests.support.people import Person

NEW = Shape("New course", 4, 10, students=90, originals=90, answers_each=0)
FEW = 3  # runs of a teacher's form


def time_pages(runs: int, only: str = "") -> dict[str, Timing]:
    """`only` is a pattern for their names."""
    rows, watch, found = prepared(), Stopwatch(), {}
    gc.freeze()  # as the web server does
    for name, request, changes in requests_of(rows, only):
        # A student's pages take so little that their ratios need more runs.
        times = 3 * runs if name.startswith("student ") else min(runs, FEW) if changes else runs
        found[name] = watch.time(request, times, undo=changes)
    return found


def prepared() -> Rows:
    """The student is the one who has come furthest, and the concept the one most practised."""
    course = Course.objects.get(context__title=LARGE)
    member, practice = course.students().earliest("id"), course.links.get(key="practice")
    practised = member.evidence.values_list("question__tags__concept__name").annotate(Count("id"))
    concept = max(practised, key=lambda each: each[1])[0]
    Draft.objects.create(concept=course.concepts.get(name=concept), kind="summary", text="Words.")
    teacher = Person(course, Role.TEACHER, course.members.get(role=Role.TEACHER))
    asked = Exchange.objects.filter(conversation__member__course=course)
    asked.filter(id__in=asked.order_by("id")[:20]).update(report="Too short.")
    Summary.objects.update(made_at=timezone.now())  # in a database that was kept
    trace_member.function(member.id)
    practice.column = outbox.column_for(course.context, practice.key, practice.title, 10)
    # Only new answers count towards it then, so it is unfinished at both sizes.
    practice.by_assignment = True
    practice.save()
    practice.assigned.create(member=member, at=timezone.now())
    rows = Rows(teacher, Person(course, member=member), concept)
    homework = Homework.objects.get(pk=rows.ids["link_id"])
    half = homework.submissions.exclude(member=member)[::2]
    save_marks(homework, [draft_mark(homework, w, teacher.member, {"overall": 3}) for w in half])
    trace_member.function(member.id)
    OwedJob.objects.all().delete()
    return rows


def requests_of(rows: Rows, only: str) -> Iterator[tuple[str, Callable[[], object], bool]]:
    """Each with its name, and whether it changes anything."""
    forms = _forms(rows)
    for page in [*pages_of(rows), *_of_a_new_course(rows)]:
        # The other requests need the session that signing out would end.
        if page.name.endswith("sign-out") or not re.search(only, page.label):
            continue
        own = {name: form for name, form in forms.items() if name.startswith(f"{page.label}: ")}
        # This first request also compiles the page's templates.
        if (response := page.client.get(page.address)).status_code != 405:
            kind = "download: " * ("attachment" in response.get("Content-Disposition", ""))
            yield kind + page.label, partial(_ask, page, "get", None), False
        elif not own:
            own[f"{page.label}: send"] = {}
        if b'name="csv"' in response.getvalue():
            own[f"{page.label}: CSV"] = {"csv": "1"}
        for name, form in own.items():
            method = "put" if page.name == "api-item" else "post"
            kind = "download: " * name.endswith(("CSV", "export", "download: send"))
            yield kind + name, partial(_ask, page, method, form), True


def _of_a_new_course(rows: Rows) -> Iterator[Page]:
    """Finding that a course has no answers must not mean reading those of the others."""
    course = Course.objects.create(context=rows.registration.contexts.create(lti_id="new"))
    furnish(course, NEW, random.Random(1))
    enrol(course, NEW)
    OwedJob.objects.all().delete()
    people = {role: Person(course, role) for role in (Role.STUDENT, Role.TEACHER)}
    for page in pages_of(rows):
        if page.who in people and not page.takes_ids:
            person, old = people[Role(page.who)], getattr(rows, page.who).visit.root
            address = page.address.replace(old, person.visit.root)
            if person.client.get(address).status_code == 200:
                yield Page(page.who, f"{page.name}, new course", person.client, address)


def _ask(page: Page, method: str, form: dict[str, Any] | None) -> None:
    options = {"content_type": "application/json"} if page.who == "api" and form else {}
    response = getattr(page.client, method)(page.address, form, **options)
    response.getvalue()
    if response.status_code >= (400 if form else 500):
        raise SystemExit(f"{page.label} answered {response.status_code}")


def _forms(rows: Rows) -> dict[str, dict[str, Any]]:
    """What people send most, and what changes most."""
    course, ids = rows.course, rows.ids
    asked = rows.student.get("practise", ids["concept_id"]).forms[-1]
    choice = {"part-0": asked.inputs["part-0"].value_options[0]}
    lessons = list(course.lessons.values_list("id", flat=True))
    students = list(course.students().values_list("user_id", flat=True)[: MOST_RESULTS // 10])
    results = [
        {"id": item, "student": id, "item": item, "score": 1, "answered_at": timezone.now()}
        for id, item in product(students, map(item_id, items_of(course)[:10]))
    ]
    tags = {"question": ids["question_id"], "concept": ids["concept_id"]}
    return {
        "student practise: answer": dict(asked.form_values()) | choice,
        "student read: verdict": {"verdict": "learned"},
        "student my-homework: hand in": {"text": "The median.", "anyway": "1"},
        "student tutor: ask": {"question": "What is a mean?"},
        "teacher lessons: close all": {"lesson": lessons},
        "teacher questions: close all": {"close": "1"},
        "teacher publish: open all": {"lesson": lessons},
        "teacher review: confirm": tags,
        "teacher review: accept the rest": {"accept": "1"},
        "teacher map-edit: rename": {"name": "Another name"},
        "teacher release-marks: half the class": {"up_to": 2**62},
        "teacher assign: practice": {"assign": "1"},
        "admin admin-person?member: export": {"action": "export"},
        "admin admin-person?member: erase": {"action": "erase", "understood": "on"},
        "api api-item: describe": {"name": "Lab"},
        "api api-results: 1,000": {"results": results},
    }
