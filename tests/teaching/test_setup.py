import pytest

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.integration.teaching.setup import SECRET
from tests.integration.classroom import lesson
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
    teacher.post("setup", {"done": "publish"})
    assert "No student has answered yet" in teacher.read("overview")
    assert "step 2 of 5" not in teacher.read("map")


@pytest.mark.parametrize("name", ["Exam 2", "quiz1_key.pdf", "Soluciones", "期末考试"])
def test_a_name_can_look_secret(name):
    assert SECRET.search(name)
    assert not SECRET.search("Worked examples: the latest keyboard")
