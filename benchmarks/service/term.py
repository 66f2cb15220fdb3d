"""What a class and its teacher have done in the first ten weeks of a term."""

import json
import random
from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from django.utils import timezone

from benchmarks.service.material import QUESTIONS_EACH
from benchmarks.service.sizes import Shape
from foke_lti.courses.models import Course, Member, Question
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.handing_in import hand_in
from foke_lti.homework.marking import draft_mark, save_marks
from foke_lti.homework.models import Homework, Mark
from foke_lti.homework.releasing import release
from foke_lti.learning.links import place
from foke_lti.learning.models import Evidence, Link, Reading, ReadingFeedback
from foke_lti.learning.retries import key_of
from foke_lti.sandbox.demo.homework import TASKS
from foke_lti.tutor.conversations import ask
from foke_lti.tutor.tutors import first_tutor

TERM = timedelta(weeks=10)


def enrol(course: Course, shape: Shape) -> list[Member]:
    course.members.create(user_id=f"t{course.id}", name="Teacher", role="teacher")
    ids = (f"{course.id}.{n}" for n in range(shape.originals))
    return Member.objects.bulk_create(
        Member(course=course, user_id=id, name=f"Student {id}", role="student") for id in ids
    )


def practise(course: Course, students: list[Member], shape: Shape, seed: int) -> None:
    """The first student has the mean number of answers, and has come furthest."""
    chance = np.random.default_rng(seed)
    questions = list(course.questions.select_related("version").order_by("id"))
    concepts = list(course.concepts.values_list("id", flat=True))
    hardness = np.repeat(chance.normal(0, 0.8, len(concepts)), QUESTIONS_EACH)
    hardness += chance.normal(0, 0.5, len(questions))
    shares = chance.dirichlet([4] * (len(students) - 1))
    counts = [shape.answers_each, *chance.multinomial(shape.answers_each * len(shares), shares)]
    rows: list[Evidence] = []
    for student, count in zip(students, counts, strict=True):
        reach = 1 if student is students[0] else chance.uniform(0.3, 1)
        # They go through the course in order, and dwell on some concepts.
        effort = chance.dirichlet([1] * round(reach * len(concepts)))
        asked = np.sort(chance.choice(len(effort), count, p=effort)) * QUESTIONS_EACH
        asked += chance.integers(QUESTIONS_EACH, size=count)
        right = chance.logistic(chance.normal(0.8, 0.9), size=count) > hardness[asked]
        rows += _answers(student, [questions[n] for n in asked], right, chance)
    # In the order of time, so that one student's rows lie all over the table, as in real use.
    rows.sort(key=lambda row: row.answered_at)
    Evidence.objects.bulk_create(rows, batch_size=2000)
    index = {question.id: concepts[n // QUESTIONS_EACH] for n, question in enumerate(questions)}
    firsts = {(row.member_id, index[row.question_id]): row.answered_at for row in reversed(rows)}
    read = [(*pair, at) for pair, at in firsts.items() if chance.random() < 0.25]
    Reading.objects.bulk_create(Reading(member_id=m, concept_id=c, read_at=at) for m, c, at in read)
    verdicts = chance.choice(ReadingFeedback.Verdict.values, len(read)).tolist()
    ReadingFeedback.objects.bulk_create(
        ReadingFeedback(member_id=m, concept_id=c, at=at, verdict=verdict)
        for (m, c, at), verdict in zip(read, verdicts, strict=True)
    )


def _answers(
    student: Member, asked: list[Question], right: np.ndarray, chance: np.random.Generator
) -> Iterator[Evidence]:
    now, ago = timezone.now(), np.sort(chance.random(len(asked)))[::-1].tolist()
    for question, is_right, age in zip(asked, right.tolist(), ago, strict=True):
        choice, seed = 0 if is_right else int(chance.integers(1, 4)), int(chance.integers(2**48))
        assert question.version_id
        yield Evidence(
            member=student,
            question=question,
            version_id=question.version_id,
            source=Evidence.Source.PRACTICE,
            key=key_of(question.version_id, seed),
            activity="Practice",
            score=float(is_right),
            guess=0.25,
            given=question.content.parts[0].answers[choice].text.strip("</p>"),
            attempt={"response": [[str(choice)]], "seed": seed},
            answered_at=now - age * TERM,
        )


def set_work(course: Course, students: list[Member], chance: random.Random) -> None:
    """Two short answers that all have handed in, an essay, set practice and the opening check."""
    short, essay, _ = json.loads(TASKS.read_bytes())
    for number, task in enumerate([short, short, essay], 1):
        fields = {name: task[name] for name in task.keys() - {"answers", "exemplars", "title"}}
        homework = save_homework(new_homework(course), title=f"Homework {number}", **fields)
        place(homework.link, points=homework.points, due_at=None)
        for student in students if task is short else []:
            hand_in(homework, student, chance.choice(task["answers"]))
    for kind in (Link.Kind.PATH, Link.Kind.CHECK, Link.Kind.PRACTICE):
        link = Link(course=course, key=kind.value, kind=kind, title=str(kind.label))
        place(link, points=None, due_at=None)
    link.concepts.set(course.concepts.exclude(parent=None)[:3])
    tutor, names = first_tutor(course), list(course.concepts.values_list("name", flat=True))
    for student in students:
        ask(student.conversations.create(tutor=tutor), f"What is the {chance.choice(names)}?")


def mark_first_homework(course: Course, chance: random.Random) -> None:
    homework = Homework.objects.filter(link__course=course).earliest("pk")
    teacher = course.members.get(role="teacher")
    marks = [
        draft_mark(homework, work, teacher, {"overall": chance.randint(0, int(homework.points))})
        for work in homework.submissions.all()
    ]
    save_marks(homework, marks)
    release(homework, Mark.objects.all(), teacher)
