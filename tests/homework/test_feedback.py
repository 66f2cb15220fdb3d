"""With the real models and the real code runner."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from foke_core.assessment.code.testing import unavailable
from foke_lti.homework.assignments import homeworks_of, save_rubric
from foke_lti.homework.feedback import write_feedback
from foke_lti.homework.models import Mark
from foke_lti.homework.suggestions import suggest
from foke_lti.homework.tasks import run_what_could_not
from foke_lti.jobs.owed import JOBS as ALL_JOBS
from foke_lti.learning.evidence import Result, record
from foke_lti.sandbox.demo.homework import TASKS
from foke_lti.tutor.models import Conversation
from tests.homework.support import (
    CODE,
    ESSAY,
    SQUARE,
    hand_in,
    homework_in,
    mark,
    people,
    run,
    send,
)
from tests.support.course import HALF_AN_ANSWER
from tests.support.people import Person, new_course, text_of

pytestmark = pytest.mark.django_db
JOBS = r"^foke_lti\.homework\."
needs_runner = pytest.mark.skipif(bool(unavailable()), reason="no boundary for code is installed")


@contextmanager
def broken_runner():
    class Failing(BaseHTTPRequestHandler):
        def do_POST(self):
            self.send_error(500)

    with HTTPServer(("127.0.0.1", 0), Failing) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_feedback_quotes_the_student_keeps_the_model_answer_back_and_can_be_asked_about(
    small_course,
):
    homework = homework_in(small_course)
    _, student = people(homework)
    assert "Reading your answer" in text_of(hand_in(student, homework, HALF_AN_ANSWER, check="on"))
    run(JOBS)
    page = student.get("my-homework", homework.pk)
    assert HALF_AN_ANSWER in page.xpath("//blockquote/text()")
    assert "Area" in text_of(page.get_element_by_id("live"))
    assert "square units" not in text_of(page)
    send(student, page, ".//*[@name='ask']", question="What is missing?")
    conversation = Conversation.objects.get()
    assert HALF_AN_ANSWER in conversation.feedback
    assert conversation.exchanges.get().question == "What is missing?"


def test_suggestions_begin_once_the_teacher_has_marked_what_was_picked():
    task = json.loads(TASKS.read_bytes())[0]
    answers = task.pop("answers")
    homework = homework_in(task=task, early_feedback=False)
    teacher, *students = people(homework, len(answers))
    for student, text in zip(students, answers, strict=True):
        student.post("my-homework", {"text": text}, homework.pk)
    run(JOBS)
    assert "Feedback" not in students[0].read("my-homework", homework.pk)
    assert "Suggested" not in teacher.read("homework", homework.pk)
    for _ in range(5):
        page = teacher.get("mark-next", homework.pk)
        assert "picked this one first" in text_of(page)
        rank = int(page.findtext(".//h1").split()[1])
        send(teacher, page, "@id='marking'", mark=str(rank * 6 // (len(answers) - 1)), similar=[])
        run(JOBS)
    rest = homework.submissions.filter(mark=None).order_by("member")
    suggested = [each.suggestion["scores"]["overall"] for each in rest if each.suggestion["scores"]]
    assert suggested[0] < suggested[-1]


def test_an_essay_gets_feedback_on_each_criterion_and_exemplars_are_read():
    homework = homework_in(task=ESSAY)
    teacher, student = people(homework)
    shown = {"text": "Area matters most.", "mark": 1, "mark1": 0, "mark2": 1, "shown": "on"}
    teacher.post("exemplars", shown, homework.pk)
    teacher.post("exemplars", shown | {"text": "Kept back.", "shown": ""}, homework.pk)
    text = "I think area matters more, because sheep eat grass. Fences cost money but last long."
    hand_in(student, homework, text)
    run(JOBS)
    page = student.get("my-homework", homework.pk)
    assert page.xpath("//*[@id='live']//h3/span/text()") == ["Argument", "Evidence", "Organisation"]
    assert all(quote in text for quote in page.xpath("//*[@id='live']//blockquote/text()"))
    assert ("Area matters most." in text_of(page), "Kept back." in text_of(page)) == (True, False)
    assert not homework.exemplars.filter(reading=None)


def test_exemplars_alone_put_no_number_on_an_essay():
    (task,) = [each for each in json.loads(TASKS.read_bytes()) if each.get("kind") == "essay"]
    answers, exemplars = task.pop("answers"), task.pop("exemplars")
    homework = homework_in(task=task)
    teacher, student = people(homework)
    for each in exemplars:
        marks = dict(zip(("mark", "mark1", "mark2"), each["scores"], strict=True))
        teacher.post("exemplars", {"text": each["text"], **marks}, homework.pk)
    hand_in(student, homework, answers[1])
    run(JOBS)
    assert "Suggested" not in teacher.read("homework", homework.pk)
    page = teacher.get("mark-next", homework.pk)
    assert "checked itself against 8 of yours" in text_of(page)
    assert not page.xpath("//input[@type='number']/@value")


def test_no_homework_job_shares_the_queue_of_students_next_steps():
    queues = {job.queue for name, job in ALL_JOBS.items() if name.startswith("foke_lti.homework.")}
    assert queues == {"slow", "llm"}


def test_suggestions_do_not_wait_for_work_that_cannot_be_read():
    homework = homework_in()
    for student in people(homework, 2)[1:]:
        hand_in(student, homework, HALF_AN_ANSWER)
    write_feedback.run(homework.submissions.first().id)
    assert suggest.is_owed(homework.pk)


def test_tests_are_written_as_comparisons_and_come_back_so():
    teacher = Person(new_course(), "teacher")
    task = {"kind": "code", "title": "T", "prompt": "P", "points": 5}
    for line, said in (("f(2) = 4", "Write line 1 like"), ("f(2) == g(2)", "not a Python literal")):
        assert said in teacher.post("new-homework", task | {"visible_tests": line}).text
    tests = {
        "visible_tests": "assert f('==') == [1]\n\n(f(1) or 2) == 2",
        "hidden_tests": "f(0)==0",
    }
    teacher.post("new-homework", task | tests)
    before = homeworks_of(teacher.course).get()
    teacher.submit(teacher.get("edit-homework", before.pk))
    assert homeworks_of(teacher.course).get().tests == before.tests
    assert [test["call"] for test in before.tests] == ["f('==')", "f(1) or 2", "f(0)"]


@needs_runner
def test_a_student_runs_the_visible_tests_and_never_sees_the_rest():
    homework = homework_in(task=CODE)
    teacher, student = people(homework)

    def seen():
        run(JOBS)
        work = homework.submissions.first()
        pages = student.read("my-homework", homework.pk) + student.read("my-work", work.id)
        assert not any(secret in pages for secret in ("31337", "62674", "secret_name"))
        return pages

    hand_in(student, homework, SQUARE, check="on")
    assert "Passed double(2)" in seen()
    hand_in(student, homework, SQUARE)
    assert "hidden test" not in seen()
    page = teacher.read("submission", homework.pk, student.member.id)
    assert all(words in page for words in ("Suggested 5 / 10", "double(31337)", "fails a hidden"))
    mark(teacher, homework, student, release="on")
    assert "passed 0 of the 1 hidden test" in seen()


@needs_runner
def test_without_a_runner_the_pages_say_so_and_a_fault_is_tried_again(settings):
    settings.FOKE_RUNNER = "off"
    homework = homework_in(task=CODE, reference=SQUARE)
    teacher, student = people(homework)
    run(JOBS)
    assert "cannot run tests here" in student.read("my-homework", homework.pk)
    hand_in(student, homework, CODE["reference"])
    run(JOBS)
    assert "No tests were run" in student.read("my-homework", homework.pk)
    assert "No code is run" in teacher.read("homework", homework.pk)

    work = homework.submissions.get()
    with broken_runner() as settings.FOKE_RUNNER:
        write_feedback.owe(work.id)
        run(JOBS)
    assert "FOKE is trying again" in student.read("my-homework", homework.pk)
    assert "No suggestion" in teacher.read("submission", homework.pk, student.member.id)

    settings.FOKE_RUNNER = "local"
    assert write_feedback.owed(work.id).update(due_at=timezone.now())
    run_what_could_not()
    run(JOBS)
    listed = teacher.read("homework", homework.pk)
    assert "Suggested 10" in listed
    assert "Your own solution fails 1 test" in listed


def test_a_capable_llm_adds_true_quotes_and_is_told_the_mastery_but_no_name(small_course, llm):
    def reply(prompt):
        if '"criterion"' not in prompt:
            return "Say what you mean by boundary in this sentence."
        said = {"text": "Say what you mean by boundary in this sentence."}
        return "\n".join(json.dumps(said | {"quote": q}) for q in ("the boundary", "never said"))

    llm.reply = reply
    homework = homework_in(small_course, ESSAY)
    area = small_course.concepts.get(name="Area")
    save_rubric(homework, homework.criteria[:1], {"Argument": [area.id]})
    teacher, student = Person(small_course, "teacher"), Person(small_course, name="Ada Quill")
    asked = area.tags.filter(question__answerable=True).first().question
    record("api", [Result(student.member.id, asked, key, 0, timezone.now()) for key in "abc"])
    hand_in(student, homework, f"I am Ada Quill. {HALF_AN_ANSWER}")
    run(rf"{JOBS}|trace_member")
    page = student.get("my-homework", homework.pk)
    assert "the boundary" in page.xpath("//blockquote/text()")
    assert "never said" not in text_of(page)
    assert "Worded by AI" in text_of(page)
    assert "Area: your answers so far show gaps" in text_of(page)
    assert homework.submissions.get().prompt.facts["mastery"] == "low"
    assert not any("Quill" in prompt for prompt in llm.prompts)
    assert any("Write your comments in English" in prompt for prompt in llm.prompts)
    mark(teacher, homework, student, mark="2")
    assert "feedback by scripted" in Mark.objects.get().model
