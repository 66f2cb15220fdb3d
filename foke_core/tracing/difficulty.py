"""How easy each question is, with uncertainty: a hierarchical Rasch model.

A question starts from what its concepts and text suggest, and its own answers move it from there.
How far each source is trusted is estimated from the course too (empirical Bayes).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from foke_core.tracing.content import Content
from foke_core.tracing.log import Log, find, pick

USUAL_EASE, USUAL_VARIANCE = 0.5, 0.5  # of a course that nobody has answered in
VARIANCES = np.array([0.3, 0.5, 0.6])  # of concepts, text and the question itself
ABILITY_VARIANCE = 0.7
CONVICTION = 4  # these priors count as so many observations
PRACTICE, PRACTICE_PRECISION = np.array([0.3, 0.2, 0.05]), 30
ROUNDS, REFIT_ROUNDS = 10, 4
MOST_CONCEPTS = 1000  # the regression is cubic in their number


class Ease(NamedTuple):
    """Log-odds of a right answer from an average student, for each question or each row."""

    mean: np.ndarray
    variance: np.ndarray
    expected: np.ndarray  # from concepts and text alone
    answers: np.ndarray

    def at(self, places: np.ndarray) -> "Ease":
        return Ease(*(column[places] for column in self))


@dataclass
class Difficulty:
    content: Content
    concepts: np.ndarray  # sorted codes
    questions: np.ndarray
    coefficients: np.ndarray  # of the columns of `_design`
    doubts: np.ndarray  # their variances
    evidence: np.ndarray  # for each question: precision, precision times ease, answers
    variances: np.ndarray
    practice: np.ndarray
    ability_variance: float

    def ease(self, log: Log) -> Ease:
        """For each of the log's questions, whether or not the fit has seen it."""
        evidence = pick(self.evidence, find(self.questions, log.question_codes))
        design = _design(log, self.concepts, self.content)
        unknown = log.tags @ (find(self.concepts, log.concept_codes) < 0)
        own = self.variances[-1] + self.variances[0] * unknown
        return _ease(design, self.coefficients, self.doubts, evidence, own)

    def practised(self, log: Log) -> np.ndarray:
        """What earlier tries add to each row's log-odds, whatever their outcome."""
        return _tries(log) @ self.practice


class Calibration:
    """Fits `model` to a log, and can tell what it would be without some of the rows."""

    def __init__(self, log: Log) -> None:
        self.log, content = log, Content.fit(log)
        commonest = np.argsort(-log.tags.sum(axis=0), kind="stable")[:MOST_CONCEPTS]
        concepts = np.sort(log.concept_codes[commonest])
        self._design = _design(log, concepts, content)
        self._source = np.repeat([0, 1], [len(concepts), content.axes.shape[1]])
        self._variances = VARIANCES.copy()

        tries, practice, spread = _tries(log), PRACTICE.copy(), ABILITY_VARIANCE
        ability, ease = np.zeros(len(log.lengths)), np.full(len(log.questions), USUAL_EASE)
        self._offset = tries @ practice
        for _ in range(ROUNDS):
            evidence = self._evidence(ease, log.weight)
            coefficients, doubts = self._regress(evidence)
            ease = _ease(self._design, coefficients, doubts, evidence, self._variances[-1]).mean
            self._weigh_sources(coefficients, doubts, evidence)

            slope, bend = _derivatives(log, ease[log.question] + self._offset, log.weight)
            precision = np.bincount(log.student, bend, len(ability)) + 1 / spread
            pull = np.bincount(log.student, slope, len(ability)) - ability / spread
            ability += (pull / precision).clip(-1, 1)
            ability -= ability.sum() / (len(ability) + CONVICTION)
            squares = (ability**2 + 1 / precision).sum() + CONVICTION * ABILITY_VARIANCE
            spread = squares / (len(ability) + CONVICTION)

            known = ease[log.question] + ability[log.student]
            slope, bend = _derivatives(log, known + tries @ practice, log.weight)
            curvature = (tries.T * bend) @ tries + PRACTICE_PRECISION * np.eye(len(practice))
            pull = tries.T @ slope - PRACTICE_PRECISION * (practice - PRACTICE)
            practice += np.linalg.solve(curvature, pull).clip(-0.5, 0.5)
            self._offset = tries @ practice + ability[log.student]

        evidence, order = self._evidence(ease, log.weight), np.argsort(log.question_codes)
        self.model = Difficulty(
            content,
            concepts,
            log.question_codes[order],
            *self._regress(evidence),
            evidence[order],
            self._variances,
            practice,
            spread,
        )

    def using(self, rows: np.ndarray) -> Ease:
        """Each question's ease from these rows alone, starting afresh so that no other counts."""
        weight, means = self.log.weight * rows, np.full(len(self.log.questions), USUAL_EASE)
        for _ in range(REFIT_ROUNDS):
            evidence = self._evidence(means, weight)
            ease = _ease(self._design, *self._regress(evidence), evidence, self._variances[-1])
            means = ease.mean
        return ease

    def _evidence(self, ease: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """Each question's answers as one normal observation of its ease: a Newton step."""
        slope, bend = _derivatives(self.log, ease[self.log.question] + self._offset, weight)
        pull, precision, answers = (
            np.bincount(self.log.question, column, len(ease)) for column in (slope, bend, weight)
        )
        reach = 2 * (precision + 1 / self._variances[-1])
        return np.column_stack([precision, precision * ease + pull.clip(-reach, reach), answers])

    def _regress(self, evidence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        trust = 1 / (1 + self._variances[-1] * evidence[:, 0])
        prior = 1 / np.append(USUAL_VARIANCE, self._variances[self._source])
        precision = self._design.T @ (self._design * (evidence[:, 0] * trust)[:, None])
        covariance = np.linalg.inv(precision + np.diag(prior))
        pull = self._design.T @ ((evidence[:, 1] - USUAL_EASE * evidence[:, 0]) * trust)
        return covariance @ pull, np.diag(covariance).copy()

    def _weigh_sources(
        self, coefficients: np.ndarray, doubts: np.ndarray, evidence: np.ndarray
    ) -> None:
        """MacKay's update: a variance is the squared effects over the number determined."""
        own, expected = self._variances[-1], USUAL_EASE + self._design @ coefficients
        trust = 1 / (1 + own * evidence[:, 0])
        effects = own * trust * (evidence[:, 1] - evidence[:, 0] * expected)
        squares = np.append(np.bincount(self._source, coefficients[1:] ** 2, 2), effects @ effects)
        determined = np.bincount(self._source, 1 - doubts[1:] / self._variances[self._source], 2)
        left = (1 - trust).sum() * max(0.0, 1 - determined.sum() / max(1, len(trust)))
        self._variances = (squares + CONVICTION * VARIANCES) / (
            np.append(determined, left) + CONVICTION
        )


def _design(log: Log, concepts: np.ndarray, content: Content) -> sparse.csr_array | np.ndarray:
    places = find(concepts, log.concept_codes)
    known = np.flatnonzero(places >= 0)
    shape = (len(places), len(concepts))
    tags = log.tags @ sparse.csr_array((np.ones(len(known)), (known, places[known])), shape=shape)
    ones, text = np.ones((len(log.questions), 1)), content.of(log)
    filled, width = len(ones) + tags.nnz + np.count_nonzero(text), 1 + len(concepts) + text.shape[1]
    if filled > 0.1 * len(ones) * width:
        return np.hstack([ones, tags.toarray(), text])
    return sparse.hstack([sparse.csr_array(part) for part in (ones, tags, text)], format="csr")


def _ease(
    design: np.ndarray,
    coefficients: np.ndarray,
    doubts: np.ndarray,
    evidence: np.ndarray,
    own: np.ndarray | float,
) -> Ease:
    expected = USUAL_EASE + design @ coefficients
    trust = 1 / (1 + own * evidence[:, 0])
    variance = own * trust + trust**2 * (design**2 @ doubts)
    return Ease((expected + own * evidence[:, 1]) * trust, variance, expected, evidence[:, 2])


def _tries(log: Log) -> np.ndarray:
    same, related = log.by_question.total(log.weight), log.by_concept.total(log.weight)
    return np.column_stack([same > 0, np.log1p(same), np.log1p(related)])


def _derivatives(
    log: Log, log_odds: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    chance = expit(log_odds)
    return weight * (log.outcome - chance), weight * chance * (1 - chance)
