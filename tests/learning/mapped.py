"""A small course that is ready for paths."""

from foke_core.content.question import Answer, Part, Question
from foke_lti.courses import bank, material
from foke_lti.courses.models import Prerequisite, Tag
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.tracing import trace_member
from tests.support.engine import lesson
from tests.support.people import new_course

TREES = {"Algebra": ["Factoring", "Quadratics"], "Geometry": ["Angles", "Circles"]}
SECTION = "## {}\n\nThe idea.\n\n![A sketch](https://example.org/a.png)\n\nExample: 2 and 2.\n\n"


def mapped_course():
    """Mapped by hand. Each concept builds on the one before, and has six questions."""
    course, before = new_course(), None
    texts = {t: f"# {t}\n\nHello.\n\n" + "".join(map(SECTION.format, TREES[t])) for t in TREES}
    material.save_lessons(course, [lesson(f"{tree}.md", text) for tree, text in texts.items()])
    choices = [Answer(text=text, credit=text == "yes") for text in ("yes", "no", "nay", "never")]
    for row in course.lessons.all():
        made = {"lesson": row, "position": course.concepts.count()}
        root = course.concepts.create(key=row.title, name=row.title, **made)
        for section, name in enumerate(TREES[row.title], 1):
            sources = [{"lesson": row.name, "section": section}]
            concept = course.concepts.create(
                key=name, name=name, parent=root, sources=sources, **made
            )
            if before:
                Prerequisite.objects.create(before=before, after=concept, confidence=1)
            asked = {"type": "single-choice", "parts": [Part(kind="one", answers=choices)]}
            asked |= {"hints": ["Think positive."], "feedback": "It is so because."}
            questions = [
                Question(key=f"{name}{n}", name="Q", text=f"Is {n} so?", **asked) for n in range(6)
            ]
            for question in bank.save_questions(course, questions).values():
                Tag.objects.create(question=question, concept=concept, source="teacher")
            before = concept
    material.open_lessons(course, course.lessons.all(), is_open=True)
    bank.open_questions(course, course.questions.all(), is_open=True)
    OwedJob.objects.all().delete()
    course.id_of = dict(course.concepts.values_list("name", "id"))
    return course


def planned(student):
    trace_member.owe(student.member.id)
    trace_member.run(student.member.id)
    return student.get("path")
