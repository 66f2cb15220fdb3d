"""Invented lessons, concepts and questions, stored as the product stores real ones."""

import random
from itertools import product

import numpy as np
from django.db import transaction

from benchmarks.service.sizes import Shape
from foke_core.content.document import Document, Section
from foke_core.content.question import Answer, Part, Question
from foke_core.forest.editing.material import Material
from foke_core.forest.values import Concept, Forest, Prerequisite, Related, Source
from foke_core.language.vectors import unit
from foke_lti.courses import bank, material
from foke_lti.courses.digests import digest
from foke_lti.courses.forest import take_up
from foke_lti.courses.map.changes import Change
from foke_lti.courses.models import Course, Insight, Tag

QUESTIONS_EACH, DIMENSIONS = 10, 384
KINDS = """linear weighted discrete marginal inverse conditional periodic bounded sparse relative
    nested random optimal recursive symmetric residual cumulative partial uniform harmonic
    geometric rational binary orthogonal stable"""
THINGS = """mean variance graph matrix interval sample ratio sequence vector estimate error function
    series median slope angle integral network forecast index"""
SENTENCES = [
    "The {name} describes how the {other} changes when {a} of the values are replaced.",
    "To find the {name}, put the {a} readings in order, add them up and divide by {b}.",
    "A common mistake is to confuse the {name} with the {other}, which ignores the units.",
    "For example, a shop that sells {a} loaves on each of {b} days has a steady {name}.",
    "When the {other} is already known, the {name} follows from it in one step.",
    "Engineers report the {name} to {b} places, since a rounding slip grows with each stage.",
]


def furnish(course: Course, shape: Shape, chance: random.Random) -> None:
    names = [f"{kind} {thing}" for kind, thing in product(KINDS.split(), THINGS.split())]
    names = chance.sample(names, shape.lessons * shape.concepts_each)
    size = shape.concepts_each
    lessons = [_lesson(n, names[n * size :][:size], chance) for n in range(shape.lessons)]
    material.save_lessons(course, lessons)
    course.lessons.update(is_open=True)
    forest = _forest(lessons, chance)
    with transaction.atomic():
        change = Change(course)
        change.state.material = digest("\n".join(each.digest for each in course.lessons.all()))
        headings = {each.name: [part.heading for part in each.sections] for each in lessons}
        take_up(change, Material(forest, headings))
    count = len(names) * QUESTIONS_EACH
    bank.save_questions(course, (_question(n, names, chance) for n in range(count)))
    _tag(course, chance)


def _lesson(number: int, names: list[str], chance: random.Random) -> Document:
    def paragraph(name: str) -> str:
        facts = {
            "other": chance.choice(names),
            "a": chance.randint(5, 90),
            "b": chance.randint(2, 9),
        }
        return f"<p>{' '.join(chance.sample(SENTENCES, 4)).format(name=name, **facts)}</p>"

    sections = [
        Section(
            heading=name.capitalize(), level=2 if n else 1, html=paragraph(name) + paragraph(name)
        )
        for n, name in enumerate(names)
    ]
    return Document(name=f"{number + 1}.html", title=sections[0].heading, sections=sections)


def _forest(lessons: list[Document], chance: random.Random) -> Forest:
    concepts = [
        Concept(
            id=f"{lesson.name}#{n}",
            name=section.heading,
            parent=f"{lesson.name}#0" if n else None,
            definition=section.text.partition(". ")[0] + ".",
            sources=[Source(lesson=lesson.name, section=n)],
        )
        for lesson in lessons
        for n, section in enumerate(lesson.sections)
    ]
    parts, roots = [c for c in concepts if c.parent], [c for c in concepts if not c.parent]
    needs = [
        Prerequisite(before=before.id, after=after.id, confidence=0.7, reason="It is used there.")
        for level in (parts, roots)
        for n, after in enumerate(level[2:], 2)
        for before in chance.sample(level[max(0, n - 30) : n], chance.randint(1, 2))
    ]
    pairs = (chance.sample(concepts, 2) for _ in concepts[::2])
    related = [Related(first=a.id, second=b.id, similarity=0.6) for a, b in pairs]
    return Forest(concepts=concepts, prerequisites=needs, related=related)


def _question(number: int, names: list[str], chance: random.Random) -> Question:
    name, a, b = names[number // QUESTIONS_EACH], chance.randint(11, 99), chance.randint(3, 9)
    # A simulated student finds the right choice by multiplying.
    answers = [
        Answer(text=f"<p>{value}</p>", credit=float(value == a * b))
        for value in (a * b, a + b, a * b + b, a * b - a)
    ]
    return Question(
        key=f"q{number}",
        name=f"{name.capitalize()} {number % QUESTIONS_EACH + 1}",
        type="single-choice",
        text=f"<p>Each of {b} trials adds {a} to the {name}. What is the {name} at the end?</p>",
        parts=[Part(kind="one", answers=answers, shuffle=True)],
        feedback=f"<p>The {name} starts at nothing. It grows by {a} each time, to {a * b}.</p>",
        category=[name],
    )


def _tag(course: Course, chance: random.Random) -> None:
    """A teacher has confirmed a tenth, and a tenth still wait. One in five has a second tag."""
    concepts = list(course.concepts.all())
    questions = list(course.questions.order_by("id"))
    noise = np.random.default_rng(chance.getrandbits(32))
    vectors = np.repeat(noise.normal(size=(len(concepts), DIMENSIONS)), QUESTIONS_EACH, axis=0)
    vectors = unit(vectors + noise.normal(size=vectors.shape)).astype(np.float32)
    tags, insights = [], []
    for n, question in enumerate(questions):
        own, place = divmod(n, QUESTIONS_EACH)
        near = [concepts[own - back] for back in range(3)]
        question.is_open, question.confirmed, question.accepted = True, place == 0, place > 1
        question.confidence = round(chance.uniform(0.3, 0.99), 2)
        question.candidates = [concept.key for concept in near]
        source = Tag.Source.TEACHER if question.confirmed else Tag.Source.ENCODER
        tags += [Tag(question=question, concept=c, source=source) for c in near[: 1 + (n % 5 == 4)]]
        similar = [questions[n - back].key for back in range(1, 6)]
        insights.append(
            Insight(question=question, vector=vectors[n].tobytes(), similar=similar, steps=[])
        )
    course.questions.bulk_create(
        questions,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["is_open", "confirmed", "accepted", "confidence", "candidates"],
        batch_size=1000,
    )
    Tag.objects.bulk_create(tags, batch_size=2000)
    Insight.objects.bulk_create(insights, batch_size=1000)
