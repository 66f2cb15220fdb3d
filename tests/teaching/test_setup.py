import pytest

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.integration.teaching.setup import SECRET
from foke_lti.learning.links import place
from tests.integration.classroom import lesson
from tests.support.course import HOMEWORK
from tests.support.people import Person, new_course, text_of

BANK = """
$CATEGORY: Week 1

::One:: Is it? {=Yes ~No}

::Two:: Is it so? {=Yes ~No}

$CATEGORY: Final exam

::Three:: Was it? {=Yes ~No}
"""


def next_step(teacher):
    return text_of(teacher.get("overview").xpath("//li[@aria-current]/h2")[0])


def test_set_up_keeps_its_place_and_leaves_exams_private(db):
    teacher = Person(course := new_course(), "teacher")
    assert next_step(teacher) == "Bring your material"
    assert teacher.post("trial", {}).status_code == 422
    material.save_lessons(course, [lesson("week-1.md"), lesson("week-1-solutions.md")])
    bank.save_questions(course, read_file("bank.gift", BANK.encode()).questions)
    assert next_step(teacher) == "Skim the map"
    assert teacher.post("setup", {"done": "map"})["Location"].endswith("/review")
    assert teacher.post("setup", {"done": "course"}).status_code == 404

    teacher = Person(course, "teacher")
    assert next_step(teacher) == "Check the ten most doubtful tags"
    teacher.post("setup", {"done": "tags"})
    form = teacher.get("trial").forms[-1]
    teacher.post("trial", {name: list(form.fields[name]) for name in ("lesson", "category")})
    assert [row.name for row in course.lessons.filter(is_open=True)] == ["week-1.md"]
    assert {row.name for row in course.questions.filter(is_open=True)} == {"One", "Two"}
    assert "This is what students see" in teacher.read("path")
    teacher.post("preview", {})
    assert next_step(teacher) == "Publish"
    teacher.post("publish", {})
    teacher.post("setup", {"done": "publish"})
    assert "No student has answered yet" in teacher.read("overview")
    assert "step 2 of 5" not in teacher.read("map")


@pytest.fixture
def teacher(db):
    course = new_course()
    material.save_lessons(course, [lesson("week-1.md"), lesson("week-2.md")])
    return Person(course, "teacher")


def try_out(teacher, *lessons):
    teacher.post("trial", {"lesson": [each.id for each in lessons]})
    assert "This is what students see" in teacher.read("path")
    teacher.post("preview", {})


def test_nothing_reaches_students_between_the_trial_and_publishing(teacher):
    course = teacher.course
    # The link is on the course page already, and a student has followed it.
    course.links.create(key="path", kind="path", title="My learning path", is_open=True)
    student, first = Person(course), course.lessons.get(name="week-1.md")
    try_out(teacher, first)
    for page in (["path"], ["my-map"], ["tutor"], ["lesson", first.id]):
        assert student.status(*page) == 403
        assert "This course is not ready yet" in student.read(*page)
    assert "Set up your course" in teacher.read("overview")
    assert "Students see nothing of this course until" in teacher.read("lessons")

    assert "Ready for students: 1 of 2 lessons" in teacher.read("publish")
    teacher.post("publish", {})
    assert "Add them up." in student.read("lesson", first.id)
    assert "Your course is published" in teacher.read("setup")


@pytest.mark.parametrize("in_use_for", ["a lesson", "a homework"])
def test_a_trial_neither_opens_nor_closes_anything_in_a_course_that_is_in_use(teacher, in_use_for):
    course = teacher.course
    student, (first, second) = Person(course), course.lessons.order_by("name")
    if in_use_for == "a lesson":
        material.open_lessons(course, course.lessons.filter(id=first.id), is_open=True)
    else:
        place(save_homework(new_homework(course), **HOMEWORK).link, points=None, due_at=None)
    try_out(teacher, second)
    assert (student.status("path"), student.status("lesson", second.id)) == (200, 404)
    teacher.post("publish", {"lesson": second.id})
    assert student.status("lesson", second.id) == 200


@pytest.mark.parametrize("name", ["Exam 2", "quiz1_key.pdf", "Soluciones", "期末考试"])
def test_a_name_can_look_secret(name):
    assert SECRET.search(name)
    assert not SECRET.search("Worked examples: the latest keyboard")
