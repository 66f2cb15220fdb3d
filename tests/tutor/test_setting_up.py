"""What teachers and admins decide."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from foke_lti.courses.models import Question
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning.links import place
from foke_lti.site.admin.access import sign_in_url
from foke_lti.tutor.models import Draft, Prompt, SharedTree
from tests.support.course import HOMEWORK
from tests.support.people import Person, new_course, text_of

CAMPUS = b"# Campus\n\n## Library\n\nThe library is open from eight until midnight on weekdays."
CATALOGUE = b"""code,title,description,prerequisites
ML301,Machine learning,Training models that learn from data.,STAT 201
STAT201,Regression,Fitting lines to data.,MATH101
MATH101,Calculus,Limits and derivatives.,
ART110,Pottery,Throwing and glazing clay.,
"""


def test_a_teachers_tutor_keeps_to_its_lessons_instructions_and_limit(student, teacher, llm):
    course = student.course
    chosen = {"name": "Geo", "instructions": "Be brisk.", "daily_limit": 3, "is_open": "on"}
    chosen |= {"help": "explain", "lessons": course.lessons.get(title="Shapes").id}
    foreign = new_course().lessons.create(name="a", content={}).id
    assert teacher.post("new-tutor", chosen | {"lessons": foreign}).status_code == 422
    assert teacher.post("new-tutor", chosen).status_code == 303
    page = "other-tutor", course.tutors.get(name="Geo").id

    first = teacher.get("templates").xpath("//h3/a/@href")[0]
    wording = {"name": "Mine", "goal": "Teach {concept}!", "explanation": "E", "feedback": "F"}
    refused = teacher.submit(teacher.open(first), **wording | {"goal": "Greet {name}."})
    assert "There is no slot {name}" in text_of(refused)
    teacher.submit(teacher.open(first), **wording)
    course.templates.filter(purpose="tutor").exclude(name="Mine").update(in_use=False)

    assert "multiply its width" in student.ask("What is the area of a shape?", *page)
    assert "Be brisk.\nTeach Area!\nE\nF" in llm.prompts[0]
    teacher.submit(teacher.open(first), goal="Explain {concept}.")
    assert Prompt.objects.get().template is None
    assert "numerators" not in student.ask("What does a denominator count?", *page)

    teacher.post("edit-tutor", chosen | {"help": "point"}, page[1])
    pointed = student.ask("What is a perimeter?", *page)
    assert ("Read Shapes: Perimeter" in pointed, "distance" in pointed) == (True, False)
    refused = student.post(page[0], {"question": "One more"}, page[1])
    assert (refused.status_code, "One more</textarea>" in refused.text) == (422, True)
    assert "3 questions asked" in teacher.read("tutors")


def test_shared_trees_answer_campus_questions_and_suggest_courses(student, teacher, work):
    homework = save_homework(new_homework(student.course), **HOMEWORK)
    place(homework.link, points=None, due_at=None)
    admin = Client()
    admin.post(sign_in_url(student.course.context.registration.institution))
    for name, data in [("campus.md", CAMPUS), ("all.csv", CATALOGUE), ("bad.csv", b"a,b\n1,2")]:
        admin.post("/admin/shared", {"file": SimpleUploadedFile(name, data)})
    work()
    assert "columns called code and title" in admin.get("/admin/shared").text

    reply = student.ask("When is the library open?")
    assert ("until midnight" in reply, "graded work" in reply) == (True, False)
    assert "midnight" in text_of(student.open(student.reply.xpath(".//a/@href")[0].split("#")[0]))
    reply = student.ask("I want to work in artificial intelligence", courses="1")
    assert (
        reply.index("ML301") < reply.index("MATH101 Calculus") < reply.index("STAT201 Regression")
    )
    assert "Pottery" not in reply
    assert "MATH101" in student.ask("What do I need before Stat 201?")
    assert "numerator" in student.ask("What does this course say about adding fractions?")
    reply = student.ask(HOMEWORK["prompt"])
    assert (HOMEWORK["title"] in reply, "distance around" in reply) == (True, False)

    campus = SharedTree.objects.get(name="campus.md")
    assert Person(new_course()).status("shared-tree", campus.id) == 404
    page = teacher.get("edit-tutor", student.course.tutors.get().id)
    teacher.submit(page, trees=["all.csv"])
    assert "does not seem to cover" in student.ask("When is the library open?")


def test_students_see_a_draft_only_once_it_is_approved(student, teacher, work):
    area = student.course.concepts.get(name="Area")
    assert "Area Lacks: worked example" in teacher.read("drafts")
    teacher.post("drafts", {"concept": area.id})
    for kind in ("summary", "question"):
        teacher.post("drafts", {"concept": area.id, "kind": kind})
    work()
    example, summary, question = Draft.objects.all()
    assert "1. " in example.text
    assert "surface that it covers" in summary.text
    assert (question.choices[0], "perimeter" in question.choices) == ("area", True)
    before = Question.objects.count()
    assert "approved by your teacher" not in student.read("read", area.id)

    teacher.submit(teacher.get("draft", summary.id), text="Area is *cover*. <script>x</script>")
    page = student.get("read", area.id)
    assert "Area is cover." in text_of(page)
    assert not page.xpath("//main//script")
    teacher.submit(teacher.get("draft", question.id))
    assert Question.objects.count() == before + 1
    added = area.tags.latest("question").question
    assert (added.is_open, added.content.solution) == (True, "area")
