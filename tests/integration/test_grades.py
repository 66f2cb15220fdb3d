import pytest

from foke_lti.integration.tasks import sync_rosters
from foke_lti.learning.models import Summary
from foke_lti.learning.summaries import summarise_class
from foke_lti.lms.models import Delivery
from foke_lti.sandbox import api
from tests.integration.classroom import Tab, work


def test_previews_and_test_students_never_count(room, dialect):
    links = room.pick("path", room.essay.key, **{"path-graded": "on"})
    room.tab.open("overview")
    room.tab.press("Try it as a student")
    if dialect == "canvas":
        pretender = room.enrol("Test Student", "student_view")
    else:
        # "Switch role to…" launches as a learner, with the teacher's own id.
        api.change(pretender := room.teacher, role="student")
    for tab in (room.tab, Tab(pretender)):
        tab.open("practise", room.course.concepts.first().id)
        tab.answer()
    room.hand_in(pretender, links["Essay"])
    api.change(room.teacher, role="teacher")
    room.tab = Tab(room.teacher)
    room.release(pretender, 10)
    room.sync()
    assert room.member(pretender).masteries.exists()
    summarise_class.function(room.course.id)
    assert (room.course.students().count(), Summary.objects.count()) == (1, 0)
    assert not Delivery.objects.exists()


def test_the_teacher_sees_what_is_held_and_why_and_can_retry(room):
    essay = room.pick(room.essay.key)["Essay"]
    students = [room.student, room.enrol("Student Two"), leaver := room.enrol("Student Three")]
    for student in students:
        room.hand_in(student, essay)
    leaver.delete()
    for student in students:
        room.release(student, 6)
    assert "1 grade has not reached the gradebook" in room.tab.open("inbox")
    assert "2 sent, 1 held" in room.tab.open("grades")
    assert "1 student: The LMS does not list this person as a student" in room.tab.text

    # The refusal has the roster read again, once.
    before = api.call_counts(room.school.site)["roster"]
    for _ in range(2):
        sync_rosters()
        work()
    assert api.call_counts(room.school.site)["roster"] == before + 1
    assert not room.member(leaver).active

    back = api.enrol(room.school.course, leaver.person)
    api.edit_grade(essay, room.student, 9)
    room.tab.press("Retry now")
    work()
    assert "2 sent, 1 changed in the gradebook" in room.tab.open("grades")
    assert api.grade_of(essay, back).score == 6
    assert room.member(room.student).submissions.get().mark.score == 0.9


@pytest.mark.parametrize("dialect", ["canvas"])
def test_an_edited_path_score_stays_until_the_teacher_hands_it_back(room):
    path = room.pick("path", **{"path-graded": "on"})["My learning path"]
    tab = Tab(room.student, path)
    tab.open("practise", room.course.concepts.first().id)
    tab.answer()
    work()
    earned = api.grade_of(path, room.student).score
    api.edit_grade(path, room.student, 1)
    room.tab.open("grades")
    room.tab.press("Check the gradebook")
    work()
    assert api.grade_of(path, room.student).score == 1

    room.tab.open("column", room.course.links.get(key="path").id)
    room.tab.press("score again")
    work()
    assert api.grade_of(path, room.student).score == earned > 1
