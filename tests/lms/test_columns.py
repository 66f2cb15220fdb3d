"""A column is found, never doubled, and never made unasked."""

import pytest

from foke_lti.lms import outbox
from foke_lti.lms.deep_linking import Item, response_form
from foke_lti.sandbox import api
from tests.lms.book import launched
from tests.lms.urls import LAUNCHES


def note(book, activity):
    launch = launched(book.school, book.school.student, activity)
    outbox.note_line_item(launch.context, "essay", launch.line_item_url)


def test_a_deep_linked_column_is_found_on_a_later_page(book, school, visitor):
    for number in range(11):
        book.add_link(f"other {number}")
    visitor.start_deep_linking(school.teacher)
    items = [Item("Path", "", {"activity": "path"}, "path", 50), Item("Tutor")]
    url, token = response_form(book.context.registration, LAUNCHES.pop().deep_link, items)
    assert visitor.request("POST", url, data={"JWT": token}).ok
    book.activity = school.course.activities.get(title="Path")
    api.change(book.activity, published=True)
    book.column = outbox.column_for(book.context, "path", "Path", 50)
    book.send(0.5)
    assert book.grade().score == 25
    assert launched(school, school.student, book.activity).custom["activity"] == "path"


def test_a_cancelled_picker_leaves_no_column_until_the_teacher_asks(book, school):
    book.column = outbox.column_for(book.context, "never saved", "Path", 10)
    book.send(0.5)
    outbox.retry(book.column)
    book.work()
    assert (book.summary.needs_column, school.course.columns.count()) == (True, 1)

    book.faults("lineitems", fail_after=0.5, seed=1)
    for _ in range(3):
        outbox.create_in_lms(book.column)
        book.later()
    book.faults()
    book.later()
    made = school.course.columns.get(resource_id="never saved")
    assert (api.grade_of(made, school.student).score, book.summary.needs_column) == (5, False)


def test_a_deleted_column_stays_deleted_and_a_new_link_gets_the_marks(book, school):
    (other,) = book.students(1)
    book.post(0.3, "Old", other)
    book.send(0.5)
    book.activity.delete()
    book.send(0.6)
    assert (book.summary.needs_column, school.course.columns.count()) == (True, 0)
    book.activity = api.add_activity(school.course, "Typed by the teacher", maximum=10)
    note(book, book.activity)
    book.work()
    assert (book.shows(), book.shows(other)) == ((6, []), (3, ["Old"]))


@pytest.mark.parametrize("dialect", ["moodle"])
def test_a_duplicated_link_gets_marks_only_once_the_first_is_gone(book, django_assert_num_queries):
    note(book, book.activity)
    twin = book.add_link()
    note(book, twin)
    book.send(0.5)
    assert (book.grade().score, twin.columns.get().grades.count()) == (5, 0)
    book.column.refresh_from_db()
    assert book.summary.duplicated
    with django_assert_num_queries(1):
        outbox.note_line_item(book.context, "essay", book.column.spare_urls[0])

    book.activity.delete()
    book.activity = twin
    book.read_back()
    assert (book.grade().score, book.summary.duplicated) == (5, False)


def test_a_copied_course_uses_its_own_column(book, school):
    book.send(0.5)
    copy = api.copy_course(school.course)
    student = api.enrol(copy, school.student.person)
    launch = launched(school, student, copy.activities.get())
    assert launch.context.history == [book.context.lti_id]
    book.column = outbox.column_for(launch.context, "essay", "Essay", 20)
    book.send(0.9)
    assert (book.grade().score, api.grade_of(copy.columns.get(), student).score) == (5, 9)
