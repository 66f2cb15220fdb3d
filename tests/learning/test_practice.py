import pytest

from foke_lti.courses import bank, material
from foke_lti.learning.completion import report_completion
from foke_lti.learning.links import place
from foke_lti.learning.models import Link
from foke_lti.learning.tracing import trace_member
from foke_lti.lms.models import Delivery
from tests.support.course import RIGHT, WRONG
from tests.support.people import Person, text_of


@pytest.fixture
def student(small_course):
    return Person(small_course, name="Student One")


def concept(course, name):
    return course.concepts.get(name=name).id


def graded(course, kind):
    link = Link(course=course, key=kind, kind=kind, title=kind)
    place(link, points=10, due_at=None)
    return link


def trace(student):
    """Only the student's own jobs, since this course has no LMS to send to."""
    trace_member.run(student.member.id)
    report_completion.run(student.member.id)


def test_an_answer_is_marked_at_once_and_traced_later(student, work):
    adding = concept(student.course, "Adding fractions")
    marked = student.answer(student.get("practise", adding), WRONG)
    assert "Not this time" in text_of(marked)
    assert "Your answer is saved" in text_of(marked)
    work()
    assert "You missed your first question on Adding fractions" in student.read("path")

    student.answer(student.get("practise", adding), RIGHT)
    work()
    assert student.member.evidence.values("question").distinct().count() == 2
    mastery = f"{student.member.masteries.get(concept=adding).value:.0%}"
    assert mastery in student.read("my-map")
    assert mastery in Person(student.course, "teacher").read("student", student.member.id)


def test_an_answer_sent_twice_counts_once_and_a_blank_one_not_at_all(student):
    asked = student.get("practise", concept(student.course, "Area"))
    assert student.submit(asked).xpath("//form//*[@role='alert']")
    student.answer(asked, WRONG)
    assert "Not this time" in text_of(student.answer(asked, RIGHT))
    assert [row.score for row in student.member.evidence.all()] == [0]


def test_a_question_is_for_the_student_who_was_asked_and_only_while_open(student):
    course = student.course
    asked = student.get("practise", concept(course, "Area"))
    other = Person(course)
    token = asked.forms[-1].fields["asking"]
    other.post("practise", {"asking": token}, concept(course, "Area"))
    bank.open_questions(course, course.questions.all(), is_open=False)
    assert "no longer open" in text_of(student.answer(asked, RIGHT))
    assert not other.member.evidence.exists()
    assert not student.member.evidence.exists()


def test_what_the_teacher_closes_leaves_no_trace_on_a_students_pages(student, work):
    course, area = student.course, concept(student.course, "Area")
    student.answer(student.get("practise", area), WRONG)
    student.post("tutor", {"question": "How do I find how much a rectangle covers?"})
    work()
    assert "Area" in student.read("path")
    assert "multiply its width" in student.read("tutor")

    shapes = course.lessons.filter(title="Shapes")
    material.open_lessons(course, shapes, is_open=False)
    bank.open_questions(
        course, course.questions.filter(name__in=["Carpet", "Fence"]), is_open=False
    )
    work()
    for page in ("path", "my-map", "tutor"):
        assert not any(word in student.read(page) for word in ("Area", "Shapes", "width"))
    hidden = [("lesson", shapes.get().id), ("read", area), ("concept", area), ("practise", area)]
    hidden.append(("answer", student.member.evidence.get().id))
    assert {student.status(*page) for page in hidden} == {404}


def test_the_paths_score_is_work_done_and_never_falls(student):
    course = student.course
    link = graded(course, "path")
    bank.open_questions(course, course.questions.exclude(name="Carpet"), is_open=False)
    student.answer(student.get("practise", concept(course, "Area")), WRONG)
    trace(student)
    first = Delivery.objects.get(column=link.column)
    assert first.score == 1
    assert "You missed your first question on Area" in first.comment

    bank.open_questions(course, course.questions.all(), is_open=True)
    student.answer(student.get("practise", concept(course, "Perimeter")), WRONG)
    trace(student)
    # The next steps have changed, but a comment each minute would flood the student.
    assert Delivery.objects.values_list("score", "comment").get() == (1, first.comment)


def test_the_opening_check_ends_and_feeds_the_path(student):
    link = graded(student.course, "check")
    for number in range(1, 5):
        asked = student.get("check")
        assert f"{number} of 4" in text_of(asked)
        student.answer(asked, RIGHT)
    trace(student)
    assert "You have finished the opening check" in student.read("check")
    assert student.member.masteries.count() == 4
    assert link.column.deliveries.get().score == 1


def test_the_class_page_counts_students_and_nobody_else(student, work):
    course, adding = student.course, concept(student.course, "Adding fractions")
    teacher = Person(course, "teacher")
    teacher.post("preview", {})
    for person in (student, teacher, Person(course, is_test=True)):
        for _ in range(2):
            person.answer(person.get("practise", adding), WRONG)
    work()
    teacher.post("preview", {})
    assert "Adding up the latest answers" in teacher.read("overview")
    work()
    assert "Adding fractions 1 of 1 needs work on this" in teacher.read("overview")
