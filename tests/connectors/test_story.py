"""A quiz attempt in the LMS changes a path with nobody touching FOKE, and a regrade corrects it."""

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.sandbox import api
from foke_lti.sandbox.native import acts
from foke_lti.sandbox.visitor import find, visible_text
from tests.support import course as small

CARPET = "What is the area of a rectangle of width 2 metres and height 6 metres?"
TILES = "How many square metres is the area of a floor of 3 metres by 5 metres?"


def test_the_path_follows_the_lms(campus, work):
    course, lessons = campus.course, small.FILES[:2]
    campus.add("file", lessons[0].name, data=lessons[0].read_bytes())
    campus.add("page", "Shapes", text=lessons[1].read_text())
    bank.save_questions(course, read_file("bank.xml", small.FILES[2].read_bytes()).questions)
    # The teacher has made a mistake in the key of the first question.
    asked = {CARPET: ["16 square metres", "12 square metres"], TILES: ["15", "16"]}
    quiz = campus.quiz("Check-up", asked)
    essay = campus.add("assignment", "Area", text="<p>Find the area of your room's floor.</p>")
    campus.sync()
    assert not course.lessons.filter(is_open=True).exists()
    material.open_lessons(course, course.lessons.all(), is_open=True)
    bank.open_questions(course, course.questions.all(), is_open=True)

    def path():
        campus.sync()
        work()
        member = course.members.get(user_id=campus.student.person.lti_id)
        return [(step["title"], step["reason"]) for step in member.path.steps]

    def seen():
        visitor = campus.school.launch(campus.student)
        work()
        return visitor.get(visitor.page.url)

    before = visible_text(seen())
    assert "You missed" not in before

    acts.attempt(quiz, campus.student, ["12 square metres", "16"])
    missed = path()
    assert missed[0][0] == "Read: Area"
    assert missed[0][1].startswith("In “Check-up”, you missed your last 2 questions on Area.")
    assert campus.marks == [("Carpet", 0), (TILES, 0)]
    (link,) = find(seen(), "//a[@target='_blank']")
    assert link.text.startswith("Go over: Check-up")
    assert "Check-up" in visible_text(api.Visitor().get(link.get("href")))

    acts.regrade(quiz.questions.first(), "12 square metres")
    assert path()[0][1].startswith("In “Check-up”, you missed 1 of your last 2 questions on Area.")

    campus.page()
    form = f"//form[.//select[@aria-label='How to use {essay.title}']]"
    campus.teacher.submit(form, {"way": "offer"})
    assert "Try: Area" in dict(path())
    acts.grade(essay, campus.student, 2)
    assert path()[0][1].startswith("You lost half or more of the marks in “Area”, on Area.")

    api.change(quiz, published=False)
    api.change(essay, published=False)
    path()
    assert visible_text(seen()) == before
    assert "Last synced" in campus.page()
    assert "last synced" in campus.page("overview/")
