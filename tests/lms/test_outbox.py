"""What reaches the gradebook."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from foke_lti.lms import outbox, tasks
from foke_lti.lms.gradebook import Gradebook
from foke_lti.lms.models import Delivery
from foke_lti.lms.signals import changed_in_lms
from foke_lti.sandbox import api

only_canvas = pytest.mark.parametrize("dialect", ["canvas"])
only_moodle = pytest.mark.parametrize("dialect", ["moodle"])


@pytest.fixture
def adopted():
    scores = []

    def receive(delivery, **_):
        scores.append(delivery.lms_score)

    changed_in_lms.connect(receive)
    yield scores
    changed_in_lms.disconnect(receive)


def test_only_the_latest_changed_value_is_sent(book, dialect):
    book.post(0.2, "Draft")
    book.send(0.5, "Good <b>start</b>")
    book.send(0.5, "Good <b>start</b>")
    book.post(0.9, "Oops")
    book.send(0.5, "Good <b>start</b>")
    assert (book.shows(), book.calls()) == ((5, ["Good <b>start</b>"]), 1)

    book.send(0.6, "Good <b>start</b>")
    assert book.shows() == (6, ["Good <b>start</b>"]), "a new score keeps the comment, once"
    book.send(0.6, "Better")
    earlier = ["Good <b>start</b>"] if dialect == "canvas" else []
    assert book.shows() == (6, [*earlier, "Better"]), "new feedback keeps the score"
    book.send(0)
    assert book.grade().score == 0
    assert (book.summary.sent, book.summary.reasons, book.calls("token")) == (1, [], 1)


@only_moodle
def test_a_mark_belongs_to_the_caller_s_transaction(book):
    with transaction.atomic():
        book.post(0.5)
        transaction.set_rollback(True)
    with pytest.raises(ValueError, match="share of the points"):
        book.post(float("nan"))
    book.work()
    assert not Delivery.objects.exists()


def test_a_teacher_s_edit_wins_until_they_overrule_it(book, school, adopted, dialect):
    book.send(0.5, "Fine")
    api.edit_grade(book.activity, school.student, 9)
    book.send(0.6, "Again")
    book.send(0.7, "And again")
    book.read_back()
    assert (book.shows(), book.calls(), adopted) == ((9, ["Fine"]), 1, [0.9])
    assert book.summary.changed_in_lms == 1

    book.send(0.7, "And again", overrule=True)
    # Moodle keeps an override in an activity's column whatever a tool sends, and FOKE says so.
    expected = {"canvas": (7, 0), "moodle": (9, 1)}[dialect]
    assert (book.grade().score, book.summary.changed_in_lms) == expected


@only_moodle
def test_a_mark_is_overruled_once_its_override_is_removed(book, school, adopted):
    book.send(0.5, "Fine")
    api.edit_grade(book.activity, school.student, 9)
    book.read_back()
    api.remove_override(book.activity, school.student)
    assert book.shows() == (5, ["Fine"])
    book.send(0.7, "Better", overrule=True)
    assert (book.shows(), book.summary.sent, adopted) == ((7, ["Better"]), 1, [0.9])


def test_edits_are_found_on_schedule_on_every_page(book, adopted):
    students = book.students(12)
    for student in students:
        book.post(1 / 3, "Ok", student)
    book.work()
    api.edit_grade(book.activity, students[-1], 3.4)
    api.edit_grade(book.activity, students[0], None)
    before = book.calls("results")
    tasks.read_columns_back()
    book.work()
    assert sorted(adopted, key=bool) == [None, pytest.approx(0.34)]
    assert (book.summary.sent, book.summary.changed_in_lms) == (10, 2)
    assert book.calls("results") - before <= 2


def test_a_mark_typed_before_the_first_send_stays(book, school):
    api.edit_grade(book.activity, school.student, 2)
    book.send(0.8, "Mine")
    assert (book.shows(), book.calls()) == ((2, []), 0)


@only_moodle
def test_feedback_typed_in_moodle_is_not_erased(book, school):
    book.send(0.5, "Mine")
    api.edit_grade(book.activity, school.student, 5, "See me")
    book.send(0.6, "Mine")
    assert (book.summary.changed_in_lms, book.calls()) == (1, 1)


@only_moodle
def test_a_grade_dated_ahead_does_not_block_later_ones(book):
    book.send(0.5)
    api.change(book.grade(), stamped_at=timezone.now() + timedelta(days=1))
    book.send(0.6)
    assert book.grade().score == 6


@only_canvas
def test_only_real_attempts_count_and_they_keep_their_time(book, school):
    due = timezone.now() - timedelta(days=1)
    on_time = due - timedelta(hours=1)
    api.change(book.activity, due_at=due, allowed_attempts=1)
    book.send(0.1, "Progress")
    assert (book.grade().attempts, book.grade().late) == (0, False)
    review = book.context.registration.url("launch") + "?work=1"
    book.send(0.5, "Marked", submitted_at=on_time, review_url=review)
    book.send(0.7, "Marked again", submitted_at=on_time, review_url=review)
    grade = book.grade()
    assert (grade.score, grade.attempts, grade.late, grade.submission_url) == (7, 1, False, review)

    book.send(0.9, "Second try", submitted_at=timezone.now())
    outbox.release_held(book.context)
    book.later()
    assert "no more attempts" in book.reason
    assert (book.grade().score, book.calls()) == (7, 4)
    outbox.retry(book.column)
    book.work()
    assert (book.grade().score, book.grade().attempts, book.summary.sent) == (9, 1, 1)


def test_a_refusal_is_about_one_person(book, school):
    book.post(0.5, student=school.teacher)
    book.send(0.5)
    assert (book.summary.sent, book.summary.held) == (1, 1)
    assert "not list this person" in book.reason
    api.change(school.teacher, role="student")
    outbox.release_held(book.context)
    book.work()
    assert book.summary.sent == 2


@only_canvas
def test_marks_are_kept_while_canvas_is_closed_to_them(book, school):
    students = book.students(3)
    for score, record, field, closed, words, calls in [
        (0.1, school.course, "published", False, "course is not published", 3),
        (0.2, book.activity, "published", False, "assignment is not published", 1),
        (0.3, school.course, "concluded", True, "course has ended", 1),
    ]:
        api.change(record, **{field: closed})
        before = book.calls()
        for student in students:
            book.post(score, student=student)
        book.work()
        assert words in book.reason
        assert book.summary.held == 3
        assert book.calls() - before <= calls
        api.change(record, **{field: not closed})
        outbox.release_held(book.context)
        book.work()
        assert [book.grade(each).score for each in students] == pytest.approx([score * 10] * 3)


@only_moodle
def test_a_locked_grade_is_held(book):
    book.send(0.2)
    api.change(book.grade(), locked=True)
    book.send(0.6)
    book.later()
    assert ("locked" in book.reason, book.calls()) == (True, 2)
    api.change(book.grade(), locked=False)
    outbox.retry(book.column)
    book.work()
    assert book.grade().score == 6


@only_canvas
def test_marks_wait_for_an_admin_when_access_is_lost(book, school):
    book.send(0.1)
    api.expire_tokens(school.site)
    book.send(0.2)
    assert (book.grade().score, book.calls("token")) == (2, 2)
    api.change(school.tool, enabled=False)
    book.send(0.3)
    assert "administrator" in book.reason
    api.change(school.tool, enabled=True)
    outbox.retry_all(book.context.registration)
    book.work()
    assert book.grade().score == 3


@only_moodle
def test_a_value_posted_during_a_send_follows_it(book, monkeypatch):
    send = Gradebook.send

    def send_and_post(*args):
        send(*args)
        book.post(0.9)

    monkeypatch.setattr(Gradebook, "send", send_and_post)
    book.send(0.1)
    assert (book.grade().score, book.summary.sent) == (9, 1)
