"""When a suggestion has ground enough to be shown, on made-up readings."""

import random

import pytest

from foke_core.assessment.essays.design import OTHERS, QUALITIES
from foke_core.assessment.ground import ASTRAY, TOO_FEW
from foke_core.assessment.suggest import suggest_marks
from foke_core.assessment.values import TRIAL, Pile, Reading, Sentence, Work
from tests.assessment.samples import ESSAY, QUESTION

FEATURES = [*(name for names in QUALITIES for name in names), *OTHERS, "recall", "adds"]


def work(id, merit, mark=None, task=ESSAY, english=True, **more):
    reading = Reading(
        stamp="",
        sentences=[Sentence(start=0, end=1)],
        english=english,
        features=dict.fromkeys(FEATURES, merit),
        vector=[merit, 1 - merit],
    )
    scores = None if mark is None else dict.fromkeys(task.scales, mark)
    return Work(id=str(id), reading=reading, scores=scores, **more)


def following(count, **more):
    return [work(n, n / count, 1 + 3 * n / count, **more) for n in range(count)]


def suggestion(marked, task=ESSAY, english=True):
    fresh = work("new", 0.5, task=task, english=english)
    return suggest_marks(Pile(assignment=task, work=[fresh, *marked]))["new"]


@pytest.mark.parametrize(
    ("marked", "unproven"),
    [
        (following(TRIAL), ""),
        (following(TRIAL - 1), TOO_FEW),
        (following(2 * TRIAL, exemplar=True), TOO_FEW),
        (following(TRIAL, english=False), TOO_FEW),
        ([work(n, n / 10, (1, 5)[n % 2]) for n in range(10)], ASTRAY),
    ],
)
def test_an_essay_gets_scores_but_they_are_proven_only_by_marks_that_they_follow(marked, unproven):
    found = suggestion(marked)
    assert (found.scores.keys(), found.unproven) == (ESSAY.scales.keys(), unproven)


def test_marks_that_ignore_the_writing_seldom_prove_anything():
    chance = random.Random(0)
    piles = ([work(n, n / 8, chance.randint(1, 5)) for n in range(TRIAL)] for _ in range(100))
    assert sum(not suggestion(marked).unproven for marked in piles) <= 10


def test_a_short_answer_needs_that_proof_only_in_another_language():
    def unproven(count, english):
        marked = following(count, task=QUESTION, english=english)
        return suggestion(marked, QUESTION, english).unproven

    assert [unproven(3, True), unproven(3, False), unproven(TRIAL, False)] == ["", TOO_FEW, ""]
