"""How well predictions matched the answers that followed, and which questions look wrong."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from foke_core.tracing.measures import auc

BANDS = 5
FEWEST_PREDICTIONS = 50
FEWEST_STUDENTS, FEWEST_OTHERS = 15, 5  # on a question, and each one's answers on others
USEFUL = 0.15  # the least correlation with a student's other results
Z_90, Z_95 = 1.28, 1.64


@dataclass(frozen=True)
class Band:
    number: int  # 0 for the lowest chances
    answers: int
    predicted: float
    actual: float


@dataclass(frozen=True)
class Match:
    verdict: Literal["too few", "good", "rough", "poor"]
    answers: int
    predicted: float
    actual: float
    gap: float  # between predicted and actual, averaged over the bands
    ordered: float | None  # the AUC
    bands: list[Band]


def match(scores: np.ndarray, chances: np.ndarray) -> Match:
    numbers = np.minimum(chances * BANDS, BANDS - 1).astype(int)
    bands = [
        Band(int(n), int(own.sum()), float(chances[own].mean()), float(scores[own].mean()))
        for n in np.unique(numbers)
        for own in [numbers == n]
    ]
    gap = sum(band.answers * abs(band.actual - band.predicted) for band in bands) / len(scores)
    # What the gap would be, on average, if every prediction were exact.
    luck = sum(0.8 * math.sqrt(b.answers * b.predicted * (1 - b.predicted)) for b in bands)
    excess, ordered = gap - luck / len(scores), auc(scores, chances)
    verdict: Literal["too few", "good", "rough", "poor"] = "poor"
    if len(scores) < FEWEST_PREDICTIONS or math.isnan(ordered):
        verdict = "too few"
    elif excess <= 0.04 and ordered >= 0.7:
        verdict = "good"
    elif excess <= 0.1 and ordered >= 0.6:
        verdict = "rough"
    means = float(chances.mean()), float(scores.mean())
    return Match(verdict, len(scores), *means, gap, None if math.isnan(ordered) else ordered, bands)


class FirstTry(NamedTuple):
    student: int
    question: int
    score: float
    given: str = ""


@dataclass(frozen=True)
class Doubt:
    question: int
    kind: Literal["miskeyed", "flat"]
    students: int
    # Mean scores on it, of the halves who did better and worse on other questions.
    stronger: float
    weaker: float
    favourite: str  # an answer that earns nothing, if most of the stronger half gave it


def doubts(tries: Sequence[FirstTry]) -> tuple[list[Doubt], int]:
    """The doubtful questions, worst first, and how many had enough answers to judge."""
    by_question = defaultdict(list)
    for each in tries:
        by_question[each.question].append(each)
    means = {q: sum(each.score for each in own) / len(own) for q, own in by_question.items()}
    counts, lead = Counter(each.student for each in tries), defaultdict[int, float](float)
    for each in tries:
        lead[each.student] += each.score - means[each.question]

    def elsewhere(each: FirstTry) -> float:
        own = each.score - means[each.question]
        return (lead[each.student] - own) / (counts[each.student] - 1)

    found, judged = [], 0
    for own in by_question.values():
        ranked = [(elsewhere(e), e) for e in own if counts[e.student] > FEWEST_OTHERS]
        if len(ranked) >= FEWEST_STUDENTS:
            judged += 1
            if doubt := _doubt(sorted(ranked)):
                found.append(doubt)
    return sorted(found, key=lambda d: (d.kind != "miskeyed", d.stronger - d.weaker)), judged


def _doubt(ranked: list[tuple[float, FirstTry]]) -> Doubt | None:
    abilities, scores = np.array([(ability, each.score) for ability, each in ranked]).T
    mean, half = scores.mean(), len(ranked) // 2
    if mean > 0.9:  # an easy question separates nobody, and is no fault
        return None
    spread = abilities.std() * scores.std()
    r = ((abilities - abilities.mean()) * (scores - mean)).mean() / spread if spread > 1e-9 else 0
    error = 1 / math.sqrt(len(ranked))
    wrong = Counter(each.given for _, each in ranked[-half:] if each.given and not each.score)
    favourite = next((given for given, count in wrong.items() if count > half / 2), "")
    # A hard question is missed by many too, but by fewer of the strong.
    miskeyed = mean < 0.03 or r < -Z_95 * error or (r < 0 and (mean < 0.25 or favourite))
    if not miskeyed and r + Z_90 * error >= USEFUL:
        return None
    halves = float(scores[-half:].mean()), float(scores[:half].mean())
    kind: Literal["miskeyed", "flat"] = "miskeyed" if miskeyed else "flat"
    return Doubt(ranked[0][1].question, kind, len(ranked), *halves, favourite)
