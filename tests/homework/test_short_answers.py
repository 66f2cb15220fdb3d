import json

import pytest

from foke_core.assessment.short_answer import find_points
from foke_core.language.encoder import DEFAULT_ENCODER, load_encoder
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.feedback import write_feedback
from foke_lti.learning.links import place
from foke_lti.lms.models import Delivery
from foke_lti.sandbox.demo.arrange import SAMPLE
from tests.support.course import HALF_AN_ANSWER, HOMEWORK
from tests.support.people import Person, text_of


@pytest.fixture
def homework(small_course, work):
    saved = save_homework(new_homework(small_course), **HOMEWORK)
    place(saved.link, points=saved.points, due_at=None)
    work()
    return saved


def hand_in(student, homework, text):
    return student.submit(student.get("my-homework", homework.pk), text=text)


def test_feedback_quotes_the_student_and_keeps_the_model_answer_back(homework, work):
    student = Person(homework.link.course)
    assert "Reading your answer" in text_of(hand_in(student, homework, HALF_AN_ANSWER))
    work()
    page = student.get("my-homework", homework.pk)
    assert page.xpath("//blockquote/text()") == [HALF_AN_ANSWER]
    assert "Area" in text_of(page.get_element_by_id("live"))
    assert "square units" not in text_of(page)
    assert not Delivery.objects.exists()
    assert not student.member.evidence.exists()


def test_a_released_mark_reaches_the_student_the_evidence_and_the_outbox(homework):
    student, teacher = Person(homework.link.course), Person(homework.link.course, "teacher")
    hand_in(student, homework, "<script>alert(1)</script>")
    write_feedback.run(homework.submissions.get().id)
    marking = teacher.get("submission", homework.pk, student.member.id)
    assert "<script>alert(1)</script>" in text_of(marking)
    assert teacher.submit(marking, mark="11").find_class("errorlist")
    assert not Delivery.objects.exists()

    teacher.submit(marking, mark="7.5", comment="Say more.")
    assert "7.50 / 10 Say more." in student.read("my-homework", homework.pk)
    assert Delivery.objects.values_list("score", "comment").get() == (0.75, "Say more.")
    assert student.member.evidence.get().score == 0.75

    refused = student.post("my-homework", {"text": "A late revision"}, homework.pk)
    assert "A late revision" in refused.text
    assert homework.submissions.count() == 1


def test_a_mark_is_never_released_on_work_that_the_teacher_has_not_seen(homework):
    student, teacher = Person(homework.link.course), Person(homework.link.course, "teacher")
    hand_in(student, homework, "First try")
    marking = teacher.get("submission", homework.pk, student.member.id)
    hand_in(student, homework, "Second try")
    again = teacher.submit(marking, mark="2", comment="Too short.")
    assert "just revised" in text_of(again)
    assert "Too short." in text_of(again)
    assert not Delivery.objects.exists()
    teacher.submit(again)
    assert homework.submissions.get(score=0.2).text == "Second try"


def test_words_from_the_question_alone_make_no_point():
    task, encoder = (
        json.loads((SAMPLE / "homework.json").read_bytes()),
        load_encoder(DEFAULT_ENCODER),
    )

    def made(answer):
        points = find_points(task["prompt"], task["reference"], answer, encoder)
        return sum(point.quote is not None for point in points)

    empty = ["", "?", task["prompt"], "I like the median.", "The mean and median are rents."]
    assert [made(answer) for answer in empty] == [0] * len(empty)
    assert made(task["reference"]) == made(task["answers"][-2]) == 3
