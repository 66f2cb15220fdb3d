"""Question vectors, and the questions that are most like each other."""

from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.annotation.bank import Bank
from foke_core.annotation.contrast import Pairs, train
from foke_core.annotation.pairs import confirmed_tags, training_pairs
from foke_core.annotation.steps import steps_of
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.forest.values import Concept
from foke_core.language.current import in_course_language
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import unit

ENOUGH = 40  # questions with a concept, to train on and to test on


@in_course_language
def question_vectors(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    encoder: Encoder,
    *,
    examples: Mapping[str, list[str]] | None = None,
    analyses: Mapping[str, Analysis] | None = None,
) -> np.ndarray:
    """A unit row for each question: the mean of its own vector and that of its solution's steps.

    The vectors are contrastively trained if that brings held-out questions nearer their like.
    """
    analyses = {q.id: a for q in questions if (a := (analyses or {}).get(q.id))}
    confirmed = confirmed_tags(questions, concepts, examples or {})
    pairs, owners = training_pairs(questions, concepts, encoder, confirmed, analyses)
    project = train(pairs) if _training_helps(pairs, owners, len(questions)) else unit

    vectors = project(pairs.anchors[: len(questions)])
    steps = [steps_of(question, analyses.get(question.id)) for question in questions]
    rows = np.repeat(np.arange(len(questions)), [len(own) for own in steps])
    solved = np.zeros_like(vectors)
    np.add.at(solved, rows, project(encoder.encode([step for own in steps for step in own])))
    return unit(vectors + solved / np.array([max(1, len(own)) for own in steps], "f")[:, None])


@in_course_language
def similar_questions(
    questions: Sequence[QuestionText], vectors: np.ndarray, encoder: Encoder, count: int = 5
) -> dict[str, list[str]]:
    """For each question's id, those of the others most like it, given `question_vectors`."""
    if not questions:
        return {}
    bank = Bank(questions, encoder)
    bank.vectors = vectors
    nearest, _ = bank.neighbours(count)
    return {q.id: [questions[i].id for i in row] for q, row in zip(questions, nearest, strict=True)}


def _training_helps(pairs: Pairs, owners: np.ndarray, questions: int) -> bool:
    labelled = np.flatnonzero(pairs.belongs[:questions].any(axis=1))
    if len(labelled) < ENOUGH:
        return False
    held = labelled[::4]
    kept = np.setdiff1d(labelled, held)
    alike = pairs.belongs | pairs.false_negatives()

    def hits(vectors: np.ndarray) -> int:
        nearest = kept[(vectors[held] @ vectors[kept].T).argmax(axis=1)]
        return int((pairs.belongs[held] & alike[nearest]).any(axis=1).sum())

    project = train(pairs.only(~np.isin(owners, held)))
    return hits(project(pairs.anchors)) > hits(pairs.anchors)
