"""A student's progress, what is graded, and the length of their rounds."""

import re
from datetime import timedelta
from itertools import accumulate

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from foke_core.planning.rounds import minutes_for, pace_of, round_length
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.evidence import record
from foke_lti.learning.links import place, set_open
from foke_lti.learning.models import Evidence, Link
from tests.homework.support import homework_in
from tests.mastery.school import School
from tests.support.course import HOMEWORK, RIGHT
from tests.support.people import Person, text_of


@pytest.mark.django_db
def test_progress_is_made_by_a_worker_from_what_the_student_may_know(work):
    school = School(1, 7)
    student, other = Person(school.course), Person(school.course)
    assert "once you have answered a question" in student.read("my-progress")
    school.report(student.member, 0, 0, days_ago=10)
    for question in range(1, 6):
        school.report(student.member, question, 1, days_ago=1)
    school.report(student.member, 6, 0, hidden=True)
    school.report(other.member, 0, 0, days_ago=30)
    work()
    assert "Adding your latest answers" in student.read("my-progress")
    work()
    page, mastery = student.get("my-progress"), f"{student.member.masteries.get().value:.0%}"
    latest, earlier = (row.xpath("td/text()") for row in page.xpath("//tbody/tr"))
    assert (latest, earlier[:2]) == (["5", "1 of 1", mastery], ["1", "0 of 1"])
    assert f"From {earlier[2]} to {mastery}" in text_of(page)
    assert len(page.xpath("//svg//circle")) == 2


@pytest.mark.django_db
def test_only_what_has_a_column_is_said_to_be_graded_and_closed_work_is_not_named():
    course = homework_in(title="Sent").link.course
    set_open(homework_in(course, title="Secret").link, is_open=False)
    place(save_homework(new_homework(course), **HOMEWORK).link, points=None, due_at=None)
    for title, kind, points in (("Path", "path", 5), ("Check", "check", None)):
        place(Link(course=course, key=kind, kind=kind, title=title), points=points, due_at=None)
    for_others = Link(course=course, key="x", kind="practice", title="Extra", by_assignment=True)
    place(for_others, points=5, due_at=None)
    named = [part.xpath(".//a/text()") for part in Person(course).get("graded").xpath("//section")]
    assert named == [["Path", "Sent"], ["Check", HOMEWORK["title"]]]


@given(st.lists(st.integers(0, 2000), max_size=40), st.sampled_from([2, 3, 5]))
def test_a_round_is_as_long_as_wanted_unless_that_takes_over_six_minutes(gaps, wanted):
    start = timezone.now()
    pace = pace_of([start + timedelta(seconds=each) for each in accumulate(gaps)])
    length = round_length(wanted, pace)
    assert length == 1 or minutes_for(length, pace) <= 6
    assert length == wanted or minutes_for(length + 1, pace) >= 6


@pytest.mark.django_db
def test_a_slow_student_gets_a_shorter_round():
    school = School(2, 10)
    slow, new = Person(school.course), Person(school.course)
    earlier = [school.result(slow.member, n, 1, days_ago=30 + n / 360) for n in range(10)]
    record(Evidence.Source.PRACTICE, earlier)
    asked = [person.read("practise", school.concepts[1].id) for person in (slow, new)]
    assert "Question 1 of 1 · About 4 min" in asked[0]
    assert re.search("Question 1 of (2 · About 2|3 · About 4|5 · About 6) min", asked[1])


def test_a_question_is_resumed_only_by_its_student_and_until_it_is_answered(small_course):
    student, other = Person(small_course), Person(small_course)
    adding = small_course.concepts.get(name="Adding fractions").id
    asked = student.get("practise", adding)
    fields = asked.forms[-1].fields

    def resumes(person):
        page = person.open(f"{person.visit.url('practise', adding)}?resume={fields['asking']}")
        return page.forms[-1].fields["showing"] == fields["showing"]

    assert (resumes(student), resumes(other)) == (True, False)
    student.answer(asked, RIGHT)
    assert not resumes(student)
