"""Suggests marks from stored readings and the teacher's own marks, and says what to mark first."""

import math
from collections.abc import Sequence

import numpy as np

from foke_core.assessment.answers import design as answers
from foke_core.assessment.calibration import Design, Fit, fit, most_telling
from foke_core.assessment.essays import design as essays
from foke_core.assessment.ground import ALIKE, why_unproven
from foke_core.assessment.values import CLOSE, Assignment, Pile, Scale, Suggestion, Work
from foke_core.content.translation import gettext_noop

FEWEST = 3  # marks from which anything is suggested
ENOUGH = 12  # marked essays that need no others, and show whether FOKE follows the teacher
OFF_TASK, ON_TASK = 0.15, 0.4  # cosines to the prompt
CONTRADICTS = gettext_noop("It may contradict the model answer.")
NO_BASIS = {
    "few": gettext_noop("Suggestions begin once 3 pieces of work have a mark."),
    "alike": gettext_noop("All the marks so far are the same. Mark a weaker or a stronger essay."),
    "lost": gettext_noop(
        "Your marks do not follow anything that FOKE can measure in these essays."
    ),
    "off-task": gettext_noop("This does not seem to be about the task."),
    "symbols": gettext_noop("FOKE reads words and numbers, and this has neither."),
    "unknown": gettext_noop("With no model answer, suggestions need marks on this question."),
}


def suggest_marks(pile: Pile, others: Sequence[Pile] = ()) -> dict[str, Suggestion]:
    """For the pile's unmarked work. `others` are the same teacher's other assignments."""
    return _suggest([pile, *(one for one in others if _informs(one, pile))])[0]


def suggest_all(piles: Sequence[Pile]) -> list[dict[str, Suggestion]]:
    """As `suggest_marks` for each pile, with one fit for piles that learn from each other."""
    fitted: dict[tuple[int, ...], list[dict[str, Suggestion]]] = {}
    found = []
    for at, pile in enumerate(piles):
        group = tuple(n for n, one in enumerate(piles) if n == at or _informs(one, pile))
        if group not in fitted:
            fitted[group] = _suggest([piles[n] for n in group])
        found.append(fitted[group][group.index(at)])
    return found


def mark_first(pile: Pile, count: int = 5) -> list[str]:
    if not (work := _readable(pile)):
        return []
    marked = np.flatnonzero([bool(one.scores) for one in work])
    return [work[at].id for at in most_telling(_design([pile]), marked, count)]


def _readable(pile: Pile) -> list[Work]:
    return [one for one in pile.work if one.reading.features]


def _informs(other: Pile, pile: Pile) -> bool:
    mine, theirs = pile.assignment, other.assignment
    if mine.kind != theirs.kind:
        return False
    thin = sum(bool(one.scores) for one in pile.work) < ENOUGH
    return mine.kind != "essay" or (thin and bool(mine.rubric) and mine.rubric == theirs.rubric)


def _design(piles: Sequence[Pile]) -> Design:
    build = essays.design if piles[0].assignment.kind == "essay" else answers.design
    return build([[one.reading for one in work] for work in map(_readable, piles) if work])


def _suggest(piles: Sequence[Pile]) -> list[dict[str, Suggestion]]:
    rows = [(pile.assignment.scales, one) for pile in piles for one in _readable(pile)]
    shares = np.array(
        [
            [scale.share((one.scores or {}).get(name, np.nan)) for name, scale in scales.items()]
            for scales, one in rows
        ]
    ).reshape(len(rows), len(piles[0].assignment.scales))
    fits = _fit_criteria(piles, shares)
    work = [one for _scales, one in rows]
    misses = {} if isinstance(fits, str) else {at: one.misses for at, one in fits.items()}
    kind = piles[0].assignment.kind
    unproven = {
        english: why_unproven(kind, work, shares, misses, english=english)
        for english in (True, False)
    }
    places = iter(range(len(rows)))
    found = []
    for pile in piles:
        row_of = {one.id: next(places) for one in _readable(pile)}
        usual = np.median([one.reading.features.get("on_task", 0) for one in _readable(pile)] or 0)
        blind = pile.assignment.kind != "essay" and not any(pile.assignment.references)
        unknown = blind and sum(bool(one.scores) for one in pile.work) < FEWEST
        suggestions = {}
        for one in (one for one in pile.work if not one.scores):
            astray = usual > ON_TASK and one.reading.features.get("on_task", 1) < OFF_TASK
            if one.reading.signs and not one.reading.sentences:
                suggestions[one.id] = Suggestion(scores={}, doubt=1, reasons=[NO_BASIS["symbols"]])
            elif isinstance(fits, str) or unknown or astray:
                cause = fits if isinstance(fits, str) else "unknown" if unknown else "off-task"
                wait = unproven[one.reading.english] if cause == "few" else ""
                reasons = [NO_BASIS[cause]]
                suggestions[one.id] = Suggestion(scores={}, doubt=1, reasons=reasons, unproven=wait)
            else:
                suggestions[one.id] = _suggestion(
                    pile.assignment, one, fits, row_of.get(one.id), unproven[one.reading.english]
                )
        found.append(suggestions)
    return found


def _fit_criteria(piles: Sequence[Pile], shares: np.ndarray) -> dict[int, Fit] | str:
    """A fit for each criterion that has marks enough, by its column; or why there is none."""
    known = ~np.isnan(shares)
    if not (columns := np.flatnonzero(known.sum(axis=0) >= FEWEST).tolist()):
        return "few"
    design = _design(piles)
    if piles[0].assignment.kind != "essay":
        return {0: fit(design, np.flatnonzero(known), shares[known])}
    shares, known = shares[:, columns], known[:, columns]
    means, spreads = np.nanmean(shares, axis=0), np.nanstd(shares, axis=0)
    if spreads.max() < 1e-6:
        return "alike"
    standard = np.nan_to_num((shares - means) / np.maximum(spreads, 1e-6))
    together = standard.sum(axis=1) / np.maximum(1, known.sum(axis=1))
    fits, agreement = {}, 0.0
    for at, column in enumerate(columns):
        marked = np.flatnonzero(known[:, at])
        # Criteria go together, so the others steady the marks of each.
        target = essays.standard(0.7 * standard[marked, at] + 0.3 * together[marked])
        found = fit(design, marked, target)
        agreement += (target - found.misses) @ target
        # A regression huddles about the mean; a teacher uses the whole range.
        centre = found.shares[marked].mean()
        stretch = np.clip(1.05 / max(found.shares[marked].std(), 1e-6), 0.6, 1.5)
        wider = (found.shares - centre) * stretch
        spread = found.spread * max(spreads[at], CLOSE) * (1 + 1 / len(marked))
        fits[column] = Fit(means[at] + wider * spreads[at], spread, found.misses * spreads[at])
    return "lost" if known.any(axis=1).sum() >= ENOUGH and agreement <= 0 else fits


def _suggestion(
    assignment: Assignment, work: Work, fits: dict[int, Fit], row: int | None, unproven: str
) -> Suggestion:
    scales: list[tuple[str, Scale]] = list(assignment.scales.items())
    sentences = work.reading.sentences
    if row is None:
        lowest = {name: scale.low for name, scale in scales}
        reasons = [gettext_noop("There is nothing in the student's own words.")]
        return Suggestion(scores=lowest, doubt=0.9 if sentences else 0, reasons=reasons)
    scores = {scales[at][0]: scales[at][1].mark(one.shares[row]) for at, one in fits.items()}
    doubt = float(np.mean([_doubt(one.shares[row], one.spread[row]) for one in fits.values()]))
    reasons = []
    padded = sum(one.end - one.start for one in sentences if one.padding)
    if (share := padded / sum(one.end - one.start for one in sentences)) > 0.2:
        reasons.append(
            gettext_noop("Most of it was left out as repeated, copied, empty or off the task.")
            if share > 0.5
            else gettext_noop(
                "Over a fifth of it was left out as repeated, copied, empty or off the task."
            )
        )
    if any(one.padding == "instruction" for one in sentences):
        reasons.append(gettext_noop("It addresses the marker. That part was left out."))
    if any(point.verdict == "contradicted" for point in work.reading.points):
        reasons.append(CONTRADICTS)
    doubt = round(1 - (1 - doubt) / 2 ** (len(reasons) + (unproven == ALIKE)), 3)
    # An answer with one sign turned round has all the words of a right one.
    if CONTRADICTS in reasons and fits[0].shares[row] > 0.5:
        unproven = unproven or CONTRADICTS
    return Suggestion(scores=scores, doubt=doubt, reasons=reasons, unproven=unproven)


def _doubt(share: float, spread: float) -> float:
    """The chance of a mark that is not close, given that none lies beyond the scale."""
    shown = min(max(float(share), 0), 1)
    gaps = [shown + CLOSE - share] * (shown + CLOSE < 1) + [share - shown + CLOSE] * (shown > CLOSE)
    return sum(math.erfc(gap / spread / math.sqrt(2)) / 2 for gap in gaps)
