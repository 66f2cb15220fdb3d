"""Tagging questions with concepts, from the lessons, confirmed tags and a language model."""

from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.annotation.bank import Bank
from foke_core.annotation.contrast import Pairs, train
from foke_core.annotation.matching import match
from foke_core.annotation.pairs import confirmed_tags, training_pairs
from foke_core.annotation.values import Analysis, QuestionText, Tagging
from foke_core.annotation.weighing import Opinion, weigh
from foke_core.content.document import Document
from foke_core.forest.values import Concept
from foke_core.language.current import in_course_language
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import best_first

CANDIDATES = 5
RIDGE = 0.05
MOST_EXAMPLES = 4000  # the regression is cubic in their number
ENOUGH = 12  # questions, to judge an opinion by
FOLDS = 4
SURE = 0.7
AGREEMENT = 0.85


@in_course_language
def tag_questions(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    documents: Sequence[Document],
    encoder: Encoder,
    *,
    examples: Mapping[str, list[str]] | None = None,
    analyses: Mapping[str, Analysis] | None = None,
) -> list[Tagging]:
    """A tagging for each question, in order. Give the whole bank: like questions help each other.

    `examples` are confirmed concept ids and `analyses` a language model's, both by question id.
    """
    if not concepts or not questions:
        return [Tagging(id=question.id, concepts=[], confidence=0) for question in questions]
    bank = Bank(questions, encoder)
    matched = match(bank, concepts, documents, encoder)
    smoothed = bank.smooth(matched)
    confirmed = confirmed_tags(questions, concepts, examples or {})
    borrowed, corrections = _from_examples(bank, confirmed, matched)
    trusted = [
        Opinion(np.log(matched + 1e-9), weight=0.25, leeway=0.3),
        Opinion(np.log(smoothed + 1e-9), weight=0.95, leeway=0.3),
        Opinion(borrowed * _rarity(confirmed), weight=3, leeway=2),
        Opinion(corrections, weight=5, leeway=2),
    ]

    on_trial, said = [], None
    analyses = {q.id: a for q in questions if (a := (analyses or {}).get(q.id)) and a.skills}
    known = confirmed.any(axis=1)
    if known.sum() >= ENOUGH:
        pairs, owners = training_pairs(questions, concepts, encoder, confirmed, analyses)
        on_trial.append(Opinion(_contrasted(pairs, owners, confirmed), weight=3, leeway=2))
    if analyses:
        said = Opinion(_named(questions, concepts, analyses, encoder), weight=5, leeway=4)
        heard = np.array([question.id in analyses for question in questions])
        if (heard & known).sum() >= ENOUGH:
            on_trial.append(said)
        elif _agrees(said.scores[heard], matched[heard], smoothed[heard]):
            trusted.append(said)

    chances, counted = weigh(trusted, on_trial, confirmed)
    taggings = [
        _tagging(question, concepts, chances[row], confirmed[row], borrowed[row])
        for row, question in enumerate(questions)
    ]
    for tagging, own in zip(taggings, confirmed, strict=True):
        tagging.llm_counted = said in counted and tagging.id in analyses and not own.any()
    return taggings


def _from_examples(
    bank: Bank, confirmed: np.ndarray, matched: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Kernel regressions of the confirmed tags, and of what the lessons got wrong about them."""
    known = np.flatnonzero(confirmed.any(axis=1))[-MOST_EXAMPLES:]
    likeness = bank.likeness(known)
    inverse = np.linalg.inv(likeness[known] + RIDGE * np.eye(len(known), dtype=np.float32))

    def regress(targets: np.ndarray) -> np.ndarray:
        coefficients = inverse @ targets
        predicted = likeness @ coefficients
        predicted[known] = targets - coefficients / np.diag(inverse)[:, None]  # leave one out
        return predicted

    return regress(confirmed[known]), regress(confirmed[known] - matched[known])


def _rarity(confirmed: np.ndarray) -> np.ndarray:
    """Regression favours the concepts that have most examples; this evens part of that out."""
    uses = confirmed.sum(axis=0)
    return ((uses.sum() / max(1, np.count_nonzero(uses)) + 1) / (np.maximum(uses, 2) + 1)) ** 0.25


def _contrasted(pairs: Pairs, owners: np.ndarray, confirmed: np.ndarray) -> np.ndarray:
    """Cosines of trained vectors. A confirmed question's come from training that left it out."""
    questions, concepts = confirmed.shape
    known = confirmed.any(axis=1)
    fold = np.where(known, np.cumsum(known) % FOLDS, -1)
    scores = np.zeros(confirmed.shape)
    for left_out in range(FOLDS):
        project = train(pairs.only(fold[owners] != left_out))
        cosines = project(pairs.anchors[:questions]) @ project(pairs.concepts[:concepts]).T
        scores += cosines * np.where(known, fold == left_out, 1 / FOLDS)[:, None]
    return scores


def _named(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    analyses: Mapping[str, Analysis],
    encoder: Encoder,
) -> np.ndarray:
    """How near each concept is to a skill that the model named; its first skill counts most."""
    said = list(dict.fromkeys(name for analysis in analyses.values() for name in analysis.skills))
    cosines = encoder.encode(said) @ encoder.encode([concept.name for concept in concepts]).T
    nearness = dict(zip(said, cosines, strict=True))
    scores = np.zeros((len(questions), len(concepts)))
    for row, question in enumerate(questions):
        if analysis := analyses.get(question.id):
            ranked = [nearness[name] * 0.85**rank for rank, name in enumerate(analysis.skills)]
            scores[row] = np.max(ranked, axis=0)
    return scores


def _agrees(said: np.ndarray, chances: np.ndarray, smoothed: np.ndarray) -> bool:
    """With no confirmed tags to test a model on, it must at least get the easy questions right."""
    sure = (chances.max(axis=1) >= SURE) & (chances.argmax(axis=1) == smoothed.argmax(axis=1))
    same = said[sure].argmax(axis=1) == chances[sure].argmax(axis=1)
    return bool(sure.sum() >= ENOUGH and same.mean() >= AGREEMENT)


def _tagging(
    question: QuestionText,
    concepts: Sequence[Concept],
    chances: np.ndarray,
    confirmed: np.ndarray,
    borrowed: np.ndarray,
) -> Tagging:
    order = best_first(chances + 2 * confirmed)[: max(CANDIDATES, confirmed.sum())]
    # A second tag is given only where like questions were confirmed with both.
    both = len(order) > 1 and borrowed[order[:2]].min() > 0.6
    return Tagging(
        id=question.id,
        concepts=[concepts[i].id for i in order],
        confidence=1 if confirmed.any() else float(chances[order[0]]),
        tag_count=int(confirmed.sum() or 1 + both),
    )
