"""A path leads on in a tiny or finished course, and while the workers are down."""

from datetime import timedelta

import pytest
from django.utils import timezone

from foke_lti.learning.completion import report_completion
from foke_lti.learning.links import place
from foke_lti.learning.models import Link
from foke_lti.lms.models import Delivery
from tests.learning.test_paths import course, fix_support, main_step, planned, reply
from tests.support.people import Person, text_of

__all__ = ["course"]
pytestmark = pytest.mark.django_db


def placed(course, kind, points=None):
    place(link := Link(course=course, key=kind, kind=kind, title=kind), points=points, due_at=None)
    return link


def test_following_the_path_earns_its_whole_score(course):
    placed(course, "check")
    link, student = placed(course, "path"), Person(course)
    for _ in range(4):
        reply(student, student.get("check"), "yes")
    for _ in range(12):
        if start := planned(student).xpath("//a[.='Try a question']/@href"):
            reply(student, student.open(start[0]), "yes")
    assert "Nothing is due" in main_step(planned(student))
    assert link.completions.get().share == 1


def test_the_check_and_set_practice_end_without_a_worker(course):
    placed(course, "check")
    link, student = placed(course, "practice"), Person(course)
    link.concepts.set([course.id_of["Angles"]])
    assert "where to start" in main_step(planned(student))
    for _ in range(4):
        tabs = student.get("check"), student.get("check")
        page = [reply(student, tab, unknown="") for tab in tabs][0]
    assert student.member.evidence.count() == 4
    assert "Read: Factoring" in main_step(page)

    for _ in range(2):
        page = reply(student, student.get("set-practice", link.id), "yes")
    assert "You have finished “practice”" in text_of(page)


def test_a_reason_that_later_answers_have_outdated_is_not_shown_or_sent(course):
    placed(course, "path", points=10)
    student, factoring = Person(course), course.id_of["Factoring"]
    reply(student, student.get("practise", factoring), "no")
    assert "You missed your first question" in main_step(planned(student))
    reply(student, student.get("practise", factoring), "yes")
    assert "first question" not in student.read("path")
    assert "Read:" in main_step(student.get("path"))
    report_completion.run(student.member.id)
    assert not Delivery.objects.get().comment
    planned(student)
    report_completion.run(student.member.id)
    assert "your last 2 questions on Factoring" in Delivery.objects.get().comment


def test_a_round_is_never_counted_past_its_end(course):
    fix_support(course)
    course.questions.exclude(key="Factoring0").update(is_open=False)
    student, factoring = Person(course), course.id_of["Factoring"]
    assert "Question 1 of 1" in text_of(asked := student.get("practise", factoring))
    reply(student, asked, "yes")
    again = student.read("practise", factoring)
    assert ("2 of 1" in again, "You have seen all of these" in again) == (False, True)


def test_the_last_verdict_stands_and_a_hard_reading_comes_back(course):
    course.questions.update(is_open=False)
    student, factoring = Person(course), course.id_of["Factoring"]
    for verdict in ("hard", "easy", "hard", "hard"):
        student.post("read", {"verdict": verdict}, factoring)
    assert [row.verdict for row in student.member.reading_feedback.all()] == [
        "hard",
        "easy",
        "hard",
    ]
    assert "Read: Factoring" not in text_of(planned(student))
    student.member.readings.update(read_at=timezone.now() - timedelta(days=2))
    assert "Read: Factoring You answered “too hard”" in main_step(planned(student))
