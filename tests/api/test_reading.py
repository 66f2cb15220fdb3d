import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from foke_lti.api.models import WIDENS, Scope
from foke_lti.homework.models import Homework
from foke_lti.homework.views.report import report_on
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence, Link
from foke_lti.learning.tracing import trace_member
from tests.api.conftest import AT
from tests.support.people import Person

LISTS = ["students", "forest", "questions", "evidence", "mastery", "feedback", "items"]


def test_a_secret_shows_only_under_the_scope_that_names_it(school):
    reading = [name for name in LISTS if name not in ("students", "items")]
    for scope in [None, "students", *WIDENS]:
        client = school.client(*reading, *filter(None, [scope]))
        said = "".join(client.get(f"{school.root}/{name}").text for name in LISTS)
        assert set(re.findall(r"<(\w+)>", said)) == {scope} - {None}


def test_each_address_needs_its_own_scope(school):
    needs = {name: name for name in LISTS} | {"items": "results", "results": "results"}
    needs |= {"items/x": "results", f"paths/{school.students[0].member.user_id}": "paths"}
    for address, scope in needs.items():
        response = school.client(*set(Scope.values) - {scope}).get(f"{school.root}/{address}")
        assert (response.status_code, scope in response.json()["detail"]) == (403, True)
        assert school.client(scope).get(f"{school.root}/{address}").status_code in (200, 405)


def test_the_forest_and_questions_name_no_closed_concept(school):
    area, volume = school.read("forest")
    assert (area["name"], area["lesson"], area["parent"]) == ("Area 0", "Shapes", None)
    assert [link["concept"] for link in area["prerequisites"]] == area["related"] == [volume["id"]]
    assert school.read("forest", "closed")[1]["parent"] == school.closed.id
    (question,) = school.read("questions", "keys")
    assert (question["choices"], question["key"]["solution"]) == (["A", "Z"], "Z")
    assert question["concepts"] == [area["id"], volume["id"]]
    for name in ("evidence", "mastery"):
        for scopes in ([], ["closed"]):
            rows = school.read(name, *scopes)
            named = {id for row in rows for id in row.get("concepts", [row.get("concept")])}
            assert (school.closed.id in named) == bool(scopes)


def test_what_is_open_only_for_a_trial_counts_as_closed(school):
    school.course.in_trial = True
    school.course.save()
    for name in ("forest", "questions"):
        assert school.read(name) == [] != school.read(name, "closed")


def test_evidence_and_mastery_are_those_that_stand_for_the_class(school):
    school.grow()
    member = school.students[1].member
    question = school.course.questions.get(key="id:q1")
    outside = [Person(school.course, is_test=True), Person(school.course, active=False)]
    for each in [member, school.teacher.member, *(person.member for person in outside)]:
        record("upload", [Result(each.id, question, "shown", 0.5, AT)])
    rows = school.read("evidence", question=question.id)
    assert [(row["student"], row["score"]) for row in rows] == [(member.user_id, 0.5)]
    state = member.masteries.get(concept__name="Area 1")
    (row,) = school.read("mastery", student=member.user_id, concept=state.concept_id)
    assert (row["value"], row["level"]) == (pytest.approx(state.value), state.level)

    client = school.client("evidence")
    for query, status in [("studnet=1", 400), ("limit=501", 400), ("student=nobody", 404)]:
        assert client.get(f"{school.root}/evidence?{query}").status_code == status


def test_a_private_questions_score_needs_the_scope_for_closed_questions(school):
    for scopes, score in [([], None), (["keys"], None), (["closed"], 0)]:
        rows = {row["key"]: row["score"] for row in school.read("evidence", *scopes)}
        assert (rows["shown"], rows["exam"]) == (1, score)


def test_the_api_is_english_whatever_the_client_prefers(school):
    client, spanish = school.client("evidence"), {"Accept-Language": "es"}
    for address in (f"{school.root}/evidence?limit=x", f"{school.root}/forest", "/api/v1/docs"):
        assert client.get(address, headers=spanish).text == client.get(address).text


def test_feedback_is_what_the_students_page_has(school):
    school.homework.submissions.create(member=school.students[0].member, handed_in=False)
    for early in (True, False):
        Homework.objects.update(early_feedback=early)
        homework, rows = Homework.objects.get(), school.read("feedback")
        assert [bool(row["mark"]) for row in rows] == [True, False]
        assert bool(rows[1]["feedback"]) == early
        for row in rows:
            page = report_on(homework, homework.submissions.get(id=row["id"]))
            assert (row["mark"] or {}).get("score") == (page["mark"] and page["mark"].score)
            notes = [note["text"] for block in row["feedback"] for note in block["notes"]]
            assert notes == [note.text for block in page["blocks"] for note in block.notes]
    Link.objects.update(is_open=False)
    assert school.read("feedback") == []
    assert all(row["mark"] and row["feedback"] for row in school.read("feedback", "unreleased"))


def test_a_path_is_the_students_own_and_reading_starts_nobodys(school):
    client, student = school.client("paths"), school.students[0]
    address = f"{school.root}/paths/{student.member.user_id}"
    assert client.get(address).json()["pending"]
    trace_member.run(student.member.id)
    path, page = client.get(address).json(), student.read("path")
    assert path["steps"]
    assert not path["pending"]
    assert all(step["reason"] in page for step in path["steps"])

    new, owed = school.course.members.create(user_id="a/b", role="student"), OwedJob.objects.count()
    assert client.get(f"{school.root}/paths/{new.user_id}").json()["planned_at"] is None
    assert OwedJob.objects.count() == owed


def test_pages_give_each_row_once_at_a_fixed_number_of_queries(school):
    for _ in range(4):
        school.grow()
    client = school.client(*Scope.values)
    for name in LISTS:
        counts = []
        for limit in (1, 500):
            with CaptureQueriesContext(connection) as queries:
                whole = client.get(f"{school.root}/{name}", {"limit": limit}).json()
            counts.append(len(queries))
        assert counts[0] == counts[1] <= 8, name
        rows, page = [], {"next": f"{school.root}/{name}?limit=3"}
        while page["next"]:
            page = client.get(page["next"]).json()
            rows += page["results"]
        assert len(rows) >= 5
        # Mastery fades between two requests.
        assert [(row.get("id"), row.get("student"), row.get("concept")) for row in rows] == [
            (row.get("id"), row.get("student"), row.get("concept")) for row in whole["results"]
        ]


@pytest.mark.parametrize("limit", [1, 2, 3, 7])
def test_pages_of_evidence_miss_nothing_however_the_students_take_turns(school, limit):
    for _ in range(3):
        school.grow()
    question, chance = school.course.questions.filter(is_open=True).first(), random.Random(limit)
    authors = chance.choices(school.students, [8, 4, 1, 1], k=30)
    results = [
        Result(author.member.id, question, str(n), 1, AT, hidden=chance.random() < 0.3)
        for n, author in enumerate(authors)
    ]
    record("api", results)
    client, listed = school.client("evidence"), []
    page = {"next": f"{school.root}/evidence?limit={limit}"}
    while page["next"]:
        page = client.get(page["next"]).json()
        listed += [row["id"] for row in page["results"]]
    standing = Evidence.objects.filter(hidden=False, superseded=False)
    assert listed == sorted(standing.values_list("id", flat=True))


def test_a_row_that_goes_shifts_no_other(school):
    school.grow()
    client = school.client("students")
    first = client.get(f"{school.root}/students?limit=1").json()
    school.students[0].member.delete()
    (row,) = client.get(first["next"]).json()["results"]
    assert row["id"] == school.students[1].member.user_id
