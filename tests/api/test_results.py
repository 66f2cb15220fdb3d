import random
from datetime import UTC, datetime, timedelta

import lxml.html
import pytest
from django.core import serializers
from django.test import Client

from foke_core.content.question import Question as Content
from foke_lti.api.models import Token
from foke_lti.api.tokens import issue
from foke_lti.courses.bank import save_questions
from foke_lti.learning.models import Evidence
from foke_lti.learning.tracing import trace_member
from foke_lti.site.admin.access import sign_in_url
from tests.support.people import new_course

AT = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


class Sender:
    def __init__(self):
        self.course = new_course()
        self.institution = self.course.context.registration.institution
        self.student = self.course.members.create(
            user_id="7", role="student", email="A@example.edu"
        )
        self.use(issue(self.institution, "Labs", ["results", "students"]))
        self.root = f"/api/v1/courses/{self.course.id}"
        self.send("put", "items/lab/1", {"name": "Lab 1", "url": "https://labs.example/1"})

    def use(self, token):
        self.client = Client(headers={"Authorization": f"Bearer {token}"})

    def send(self, method, path, body):
        return getattr(self.client, method)(f"{self.root}/{path}", body, "application/json")

    def post(self, *results):
        return self.send("post", "results", {"results": results})

    @property
    def evidence(self):
        return Evidence.objects.filter(member__course=self.course, superseded=False)


@pytest.fixture
def sender(db):
    return Sender()


def result(**changes):
    return {"id": "r", "student": "7", "item": "lab/1", "score": 1, "answered_at": AT} | changes


def test_results_are_added_revised_and_withdrawn(sender):
    save_questions(sender.course, [Content(key="id:q-1", name="Secret", type="essay", text="?")])
    listed = sender.client.get(f"{sender.root}/items").json()["results"]
    assert [item["id"] for item in listed] == ["lab/1", "q-1"]
    assert sender.client.get(f"{sender.root}/students").json()["results"][0]["id"] == "7"

    first = [result(score=3, out_of=4), result(id="s", item="q-1", student="a@EXAMPLE.edu")]
    assert sender.post(*first).json() == {"added": 2, "revised": 0, "withdrawn": 0, "unchanged": 0}
    assert sorted(sender.evidence.values_list("activity", "score")) == [("", 1), ("Lab 1", 0.75)]
    later = AT + timedelta(days=1)
    changes = [result(score=0, updated_at=later), result(id="s", score=None, updated_at=later)]
    assert sender.post(*changes, *first).json() == {
        "added": 0,
        "revised": 1,
        "withdrawn": 1,
        "unchanged": 2,
    }
    assert list(sender.evidence.values_list("score", flat=True)) == [0]


def test_one_wrong_result_is_named_and_nothing_is_stored(sender):
    wrong = [
        ("student", "nobody"),
        ("item", "lab/2"),
        ("score", 1.5),
        ("score", "NaN"),
        ("out_of", 0),
        ("answered_at", "2026-03-02T09:30:00"),
        ("answered_at", "9999-12-31T23:59:59-12:00"),
        ("updated_at", "2999-01-01T00:00:00Z"),
        ("answer", "a\0b"),
        ("hiden", True),
    ]
    for field, value in wrong:
        response = sender.post(result(id="good"), result(**{field: value}))
        assert response.status_code == 400
        assert {n: list(e) for n, e in response.json()["results"].items()} == {"1": [field]}
    odd = ["[]", "{", "null", "[" * 100_000, r'{"\ud800": 1}', '{"results": [1]}']
    for body in (*odd, {"results": [result()] * 1001}):
        assert sender.send("post", "results", body).status_code == 400
    assert sender.send("post", "results", " " * 3_000_000).status_code == 413
    chunked = sender.client.generic(
        "POST", f"{sender.root}/results", HTTP_TRANSFER_ENCODING="chunked"
    )
    assert chunked.status_code == 411
    assert sender.send("put", "items/x", {"name": "X", "url": "javascript:1"}).status_code == 400
    assert not sender.evidence.exists()


def test_a_token_serves_one_institution_until_it_is_revoked(sender):
    admin, other = Client(), Sender()
    admin.post(sign_in_url(sender.institution))
    form = {"name": "Tutor", "scopes": ["results", "students"], "per_minute": 60}
    page = lxml.html.fromstring(admin.post("/admin/tokens", form).text)
    sender.use(token := page.get_element_by_id("secret").value)
    assert token not in serializers.serialize("json", Token.objects.all())
    assert token not in admin.get("/admin/tokens").text
    listed = sender.client.get("/api/v1/courses").json()["results"]
    assert [course["id"] for course in listed] == [sender.course.id]

    other.use(token)
    assert other.post(result()).status_code == 404
    assert other.client.get(f"{other.root}/students").status_code == 404
    assert Client().get("/api/v1/courses").status_code == 401
    for each in Token.objects.all():
        admin.post("/admin/tokens/revoke", {"token": each.id})
    assert sender.post(result()).status_code == 401
    assert Token.objects.get().institution == other.institution


@pytest.mark.parametrize("seed", range(4))
def test_any_order_and_repetition_gives_the_same_evidence_and_mastery(sender, seed):
    chance, course = random.Random(seed), sender.course
    sender.send("put", "items/quiz", {"name": "Quiz"})
    concept = course.concepts.create(key="c", name="Concept", position=0)
    for question in course.questions.all():
        question.tags.create(concept=concept)
    # So few ids and times that many reports tie.
    events = [
        result(
            id=str(chance.randrange(8)),
            item=chance.choice(["lab/1", "quiz"]),
            score=chance.choice([0, 0.5, 1, 1, None]),
            hidden=chance.random() < 0.15,
            answered_at=AT + timedelta(days=chance.randrange(2)),
            updated_at=AT + timedelta(days=chance.randrange(2, 5)),
        )
        for _ in range(24)
    ]

    def outcome(user_id):
        member = course.members.create(user_id=user_id, role="student")
        sent = [each | {"student": user_id} for each in events + chance.choices(events, k=12)]
        chance.shuffle(sent)
        while sent:
            size = chance.randint(1, 12)
            assert sender.post(*sent[:size]).status_code == 200
            del sent[:size]
        trace_member.run(member.id)
        facts = ("key", "question", "score", "answered_at", "hidden")
        evidence = frozenset(sender.evidence.filter(member=member).values_list(*facts))
        return evidence, member.masteries.get().state

    assert len({outcome(f"student {n}") for n in range(3)}) == 1
