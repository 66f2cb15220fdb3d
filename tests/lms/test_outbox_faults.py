"""No lost grade, repeated comment or overwritten edit, whatever fails."""

import random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from foke_lti.jobs.models import OwedJob
from foke_lti.lms import outbox, transport
from foke_lti.lms.gradebook import Gradebook
from foke_lti.lms.outbox import lanes
from foke_lti.sandbox import api


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def no_sleep(monkeypatch):
    monkeypatch.setattr(lanes, "time", SimpleNamespace(sleep=float, monotonic=lambda: 0))


@pytest.mark.parametrize("fault", ["fail_before", "fail_after"])
def test_after_an_unclear_answer_the_result_decides(book, fault):
    book.faults("score", **{fault: 1})
    book.send(0.5, "Once", submitted_at=timezone.now())
    assert (book.summary.waiting, book.calls()) == (1, 1)
    assert "will try again" in book.reason
    book.faults()
    book.later()
    assert (book.shows(), book.summary.sent) == ((5, ["Once"]), 1)
    assert book.grade().attempts <= 1
    assert book.calls() == (1 if fault == "fail_after" else 2)


@pytest.mark.parametrize("dialect", ["canvas"])
def test_a_worker_killed_after_the_call_repeats_nothing(book, monkeypatch):
    send = Gradebook.send

    def send_and_die(*args):
        send(*args)
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(Gradebook, "send", send_and_die)
        with pytest.raises(Killed):
            book.send(0.5, "Once")
    book.send(0.6, "Once")
    assert book.shows() == (6, ["Once"])


@pytest.mark.parametrize("overtaken", [False, True])
@pytest.mark.parametrize("dialect", ["canvas"])
def test_a_call_that_arrives_after_its_timeout_is_no_edit_and_no_repeat(
    book, monkeypatch, overtaken
):
    send, delayed = Gradebook.send, []

    def time_out(*args):
        delayed.append(args)
        raise transport.Unavailable("The LMS did not answer.")

    with monkeypatch.context() as patch:
        patch.setattr(Gradebook, "send", time_out)
        book.send(0.5, "Once")
        book.post(0.6, "Once")
        book.later()
    if overtaken:
        book.later()
        with pytest.raises(transport.LmsError):
            send(*delayed[0])
    else:
        send(*delayed[0])
        book.later()
    assert (book.shows(), book.summary.sent) == ((6, ["Once"]), 1)


@pytest.mark.parametrize("dialect", ["canvas"])
def test_an_lms_that_is_down_or_throttling_is_left_alone_for_a_while(book):
    students = book.students(lanes.DOWN_AFTER + 3)
    for student in students:
        book.post(0.5, student=student)
    book.faults("score", throttle=1, throttle_status=403)
    book.work()
    assert book.calls() < 5
    book.faults("score", fail_before=1)
    book.later()
    assert book.calls() < 5 + lanes.DOWN_AFTER
    assert book.summary.waiting == len(students)
    book.faults()
    book.later()
    assert book.summary.sent == len(students)


@pytest.mark.parametrize("dialect", ["moodle"])
def test_an_lms_has_only_a_few_jobs_however_many_courses_it_has(book):
    for number in range(3 * lanes.LANES):
        context = book.context.registration.contexts.create(lti_id=f"course {number}")
        column = outbox.column_for(context, "path", "Path", 10)
        outbox.post(column, "1", score=1, comment="", submitted_at=None)
    assert OwedJob.objects.count() == lanes.LANES


def test_a_class_marked_through_constant_faults(book, dialect):
    dice, students = random.Random(3), book.students(5)
    expected, comments, edited = {}, {}, set()
    book.faults(throttle=0.1, fail_before=0.15, fail_after=0.15, seed=3)
    for turn in range(5):
        for student in students:
            score = dice.choice([0, 0.5, 1])
            if student not in comments or dice.random() < 0.5:
                comments[student] = f"Note {turn}"
            book.post(score, comments[student], student)
            if student not in edited:
                expected[student] = score * 10
        if turn in (1, 3):
            edited.add(students[turn])
            expected[students[turn]] = api.edit_grade(book.activity, students[turn], 7.7).score
        book.later()
    book.faults()
    outbox.read_back(book.column)
    book.later()
    for student in students:
        score, shown = book.shows(student)
        assert score == expected[student]
        assert len(shown) == len(set(shown))
        assert student in edited or shown[-1] == comments[student]
    assert (book.summary.sent, book.summary.changed_in_lms) == (3, 2)
