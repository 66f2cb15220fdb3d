"""Homework of each kind, and what teachers and students do with it on its pages."""

from urllib.parse import urljoin

from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.starter import starter_rubric
from foke_lti.learning.links import place
from tests.support.course import HOMEWORK
from tests.support.jobs import run_owed
from tests.support.people import Person, new_course

ESSAY = {
    "kind": "essay",
    "title": "Fences",
    "prompt": "Should a farmer care more about a field's perimeter or its area?",
    "points": 18,
    "rubric": [each.model_dump() for each in starter_rubric()],
}
CODE = {
    "kind": "code",
    "title": "Double",
    "prompt": "Write `double(x)`.",
    "reference": "def double(secret_name):\n    return secret_name * 2",
    "points": 10,
    "tests": [
        {"call": "double(2)", "expected": "4", "hidden": False},
        {"call": "double(31337)", "expected": "62674", "hidden": True},
    ],
}
SQUARE = "def double(x):\n    print('got', x)\n    return x * x"


def homework_in(course=None, task=HOMEWORK, **changes):
    """Open, with a gradebook column."""
    homework = save_homework(new_homework(course or new_course()), **task | changes)
    place(homework.link, points=homework.points, due_at=homework.link.due_at)
    return homework


def people(homework, students=1):
    course = homework.link.course
    named = [Person(course, name=f"Student {number}") for number in range(students)]
    return Person(course, "teacher", name="Teacher One"), *named


def run(names=r"\.(pass_on_all)$"):
    """Only these jobs, so that a test of the pages loads no model."""
    run_owed(names)


def send(person, page, form, **fields):
    """Sends the form that has this XPath within it, as a browser would."""
    (found,) = page.xpath(f"//form[{form}]")
    data = {}
    for name, value in found.form_values():
        data.setdefault(name, []).append(value)
    for control in page.xpath(f"//input[@form='{found.get('id')}'][@checked]"):
        data.setdefault(control.name, []).append(control.value)
    address = urljoin(page.base_url, found.action)
    return person._page(person.client.post(address, data | fields, follow=True))


def hand_in(student, homework, text="", **fields):
    page = student.get("my-homework", homework.pk)
    return send(student, page, ".//*[@name='text']", text=text, **fields)


def mark(teacher, homework, student, **fields):
    page = teacher.get("submission", homework.pk, student.member.id)
    return send(teacher, page, "@id='marking'", **fields)
