"""The real small models, and the sample course as the engine sees it."""

from functools import cache
from pathlib import Path

from foke_core.annotation.values import QuestionText
from foke_core.commands.files import read_lessons
from foke_core.commands.models import chosen_encoder
from foke_core.content.richtext import plain_text
from foke_core.forest.build import build_forest
from foke_core.formats.reading import read_file

SAMPLE = Path(__file__).resolve().parents[2] / "foke_lti/sandbox/sample"
encoder = chosen_encoder


def lesson(name, markdown):
    return read_file(name, markdown.encode()).documents[0]


@cache
def sample_lessons():
    return read_lessons(SAMPLE / "lessons")


@cache
def sample_forest():
    return build_forest(sample_lessons(), encoder())


@cache
def sample_questions():
    bank = read_file("questions.xml", (SAMPLE / "questions.xml").read_bytes())
    return [
        QuestionText(
            id=question.name,
            text=question.stem,
            choices=question.choices,
            answer=question.solution,
            solution=plain_text(question.feedback),
            category=question.category[-1],
        )
        for question in bank.questions
    ]


def sample_tags():
    """The bank takes the lessons' parts in order, with so many questions on each."""
    counts = [3, 3, 4, 3, 3, 4, 4, 3, 3, 3, 4, 3, 4, 3, 3, 3, 3, 4]
    parts = [concept.id for concept in sample_forest().concepts if concept.parent]
    ids = [part for part, count in zip(parts, counts, strict=True) for _ in range(count)]
    return {question.id: id for question, id in zip(sample_questions(), ids, strict=True)}
