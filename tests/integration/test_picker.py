from datetime import UTC, datetime

import pytest

from foke_lti.sandbox import api
from tests.integration.classroom import Tab, work


def test_all_five_kinds_at_once_lead_students_in_and_teachers_to_their_work(room, dialect):
    essay, mean = room.essay, room.course.concepts.get(key="mean")
    links = room.pick(
        *["path", "practice", "check", essay.key, "tutor"],
        **{"concept": mean.id, "practice-graded": "on", "practice-points": 4, "path-graded": "on"},
        **{f"{essay.key}-due_at": "2040-05-01T09:30"},
    )
    columns = dict(room.school.course.columns.values_list("label", "maximum"))
    assert columns == {"My learning path": 10, "Practice": 4, "Essay": 10}
    due = datetime(2040, 5, 1, 9, 30, tzinfo=UTC)
    assert (room.essay.due_at, links["Essay"].due_at) == (due, due if dialect == "canvas" else None)

    for title, page in [("Opening check", "check"), ("Ask the course", "tutor")]:
        assert Tab(room.student, links[title]).is_at(page)
    assert Tab(room.student, links["My learning path"]).is_at("path")
    Tab(room.student, links["Practice"]).answer()
    room.hand_in(room.student, links["Essay"])
    room.release(room.student, 8)
    grades = {label: grade for (_, label), grade in api.gradebook(room.school.course).items()}
    scores = {label: grade.score for label, grade in grades.items()}
    assert scores == {"My learning path": 5, "Practice": 4, "Essay": 8}

    member, tab = room.member(room.student), Tab()
    tab.review(room.teacher, grades["Essay"])
    assert tab.is_at("submission", essay.id, member.id)
    assert "It balances." in tab.text
    tab.review(room.teacher, grades["My learning path"])
    assert tab.is_at("student", member.id)

    # Further progress is no further attempt, and a work's address shows a classmate only their own.
    student = Tab(room.student)
    student.open("practise", room.course.concepts.get(key="spread").id)
    student.answer()
    work()
    path = api.grade_of(links["My learning path"], room.student)
    assert (path.score, path.attempts) == (10, 1 if dialect == "canvas" else 0)
    pasted = api.add_activity(room.school.course, "Pasted", url=essay.review_url(member))
    classmate = Tab(room.enrol("Student Two"), pasted)
    assert classmate.is_at("my-homework", essay.id)
    assert "It balances." not in classmate.text


@pytest.mark.parametrize("dialect", ["canvas"])
def test_a_choice_that_cannot_be_added_says_why_and_adds_nothing(room):
    tab = Tab()
    tab.start_deep_linking(room.teacher, "assignment_selection")
    tab.submit(fields={"offer": "practice", "practice-graded": "on", "practice-points": ""})
    assert "Choose at least one concept" in tab.text
    assert "Say how many points" in tab.text
    tab.submit(fields={"offer": ["path", "check"], "path-graded": "on"})
    assert "only one link" in tab.text
    assert not room.course.links.filter(is_open=True)
    assert not room.course.context.columns.exists()


@pytest.mark.parametrize("dialect", ["moodle"])
def test_a_due_date_that_the_picker_only_showed_stays_in_any_time_zone(room):
    room.pick(room.essay.key, **{f"{room.essay.key}-due_at": "2040-05-01T09:30"})
    due_at = room.essay.due_at

    def from_tokyo(picker):
        room.course.members.update(time_zone="Asia/Tokyo")
        picker.submit(fields={"offer": room.essay.key})

    room.school.deep_link(from_tokyo)
    assert room.essay.due_at == due_at


@pytest.mark.parametrize("dialect", ["canvas"])
def test_picked_work_stays_private_while_the_lms_hides_its_link(room):
    essay = room.pick(room.essay.key, publish=False)["Essay"]
    student = Tab(room.student)
    assert "Essay" not in student.open("my-homeworks")
    api.change(essay, published=True)
    assert Tab(room.enrol("Student Two"), essay).is_at("my-homework", room.essay.id)
    assert "Essay" in student.open("my-homeworks")

    room.tab.open("grades")
    room.tab.press("Close")
    assert Tab(room.student, essay).is_at("path")


@pytest.mark.parametrize("dialect", ["moodle"])
def test_adding_a_link_publishes_a_course_in_trial_and_says_so_first(room):
    room.course.in_trial = True
    room.course.save()
    assert room.school.launch(room.student).page.status_code == 403
    picker = Tab()
    picker.start_deep_linking(room.teacher)
    assert "Adding a link publishes this course" in picker.text
    assert Tab(room.student, room.pick("path")["My learning path"]).is_at("path")
