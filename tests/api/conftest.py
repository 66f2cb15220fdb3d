from datetime import UTC, datetime

import pytest
from django.test import Client

from foke_core.content.question import Answer, Part
from foke_core.content.question import Question as Content
from foke_lti.api.tokens import issue
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Prerequisite, Related
from foke_lti.homework import marking
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.releasing import release
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.links import place
from foke_lti.learning.tracing import update_mastery
from tests.support.course import HOMEWORK
from tests.support.people import Person, new_course

AT = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


class School:
    """A course in which each thing that needs a scope of its own holds that scope's name."""

    def __init__(self):
        self.course = course = new_course()
        self.institution = course.context.registration.institution
        self.root = f"/api/v1/courses/{course.id}"
        self.teacher = Person(course, "teacher")
        self.lesson = course.lessons.create(name="a", title="Shapes", content={}, is_open=True)
        self.exam = course.lessons.create(name="b", title="<closed> lesson", content={})
        self.closed = course.concepts.create(key="closed", name="<closed> idea", lesson=self.exam)
        self.homework = save_homework(new_homework(course), **HOMEWORK)
        place(self.homework.link, points=None, due_at=None)
        self.students = []
        self.grow()

    def grow(self):
        """One more of everything."""
        course, n = self.course, len(self.students)
        student = Person(course, name="<students> Kim")
        self.students.append(student)
        concept = course.concepts.create(
            key=f"c{n}", name=f"Area {n}", lesson=self.lesson, parent=self.closed
        )
        # Students may practise this one, but not read its lesson.
        unread = course.concepts.create(
            key=f"u{n}", name=f"Volume {n}", lesson=self.exam, definition="<closed> definition"
        )
        for before in (self.closed, unread):
            Prerequisite.objects.create(before=before, after=concept, confidence=1)
            Related.objects.create(first=before, second=concept, similarity=1)
        asked = self.question(f"q{n}", "Which is a square?", [concept, unread], is_open=True)
        secret = self.question(f"x{n}", "&lt;closed&gt; exam?", [self.closed], is_open=False)
        member = student.member
        results = [
            Result(member.id, asked, "shown", 1, AT, "Quiz", given="<keys> answer"),
            Result(member.id, secret, "exam", 0, AT, "Exam", given="<closed> answer"),
            Result(member.id, asked, "hidden", 0, AT, "<hidden> quiz", hidden=True),
        ]
        record("upload", results)
        update_mastery(member)
        self.hand_in(member, "Well done", released=True)
        self.hand_in(member, "<unreleased> comment", released=False)

    def question(self, key, text, concepts, *, is_open):
        choices = [Answer(text="Z", credit=1), Answer(text="A", credit=0)]
        content = Content(
            key=f"id:{key}",
            name="<closed> name",
            type="single-choice",
            text=text,
            parts=[Part(kind="one", answers=choices)],
            feedback="&lt;keys&gt; working",
        )
        row = save_questions(self.course, [content])[content.key]
        self.course.questions.filter(id=row.id).update(is_open=is_open)
        for concept in concepts:
            row.tags.create(concept=concept, source="teacher")
        return row

    def hand_in(self, member, comment, *, released):
        homework, teacher = self.homework, self.teacher.member
        member.submissions.update(current=False)
        feedback = [{"criterion": "overall", "notes": [{"kind": "improve", "text": "Say why."}]}]
        work = homework.submissions.create(member=member, text="4", current=True, feedback=feedback)
        scores = dict.fromkeys(homework.out_of, 1)
        mark = marking.draft_mark(homework, work, teacher, scores, comment=comment)
        marking.save_marks(homework, [mark])
        if released:
            release(homework, work.marks.all(), teacher)

    def client(self, *scopes, **terms):
        token = issue(self.institution, "Test", scopes, **terms)
        return Client(headers={"Authorization": f"Bearer {token}"})

    def read(self, name, *scopes, **query):
        response = self.client(name, *scopes).get(f"{self.root}/{name}", query)
        assert response.status_code == 200, response.text
        return response.json()["results"]


@pytest.fixture
def school(db):
    return School()
