"""A Bayesian filter over one student's ability, present form, concepts and single questions.

Each part is a normal belief about log-odds. An answer moves each in proportion to its variance,
and further answers and pauses widen them again.
"""

from math import exp, pi
from typing import NamedTuple

import numpy as np

from foke_core.tracing.log import Log

DAY = 86400


class Dynamics(NamedTuple):
    """Variances in squared log-odds, but for the last two."""

    ability: float = 0.6
    form: float = 0.2
    concept: float = 0.3
    question: float = 0.5
    ability_drift: float = 0.001  # added by each answer
    concept_drift: float = 0.02
    question_drift: float = 0.1
    form_span: float = 12  # answers
    stretch: float = 1.15  # undoes the flattening of eases that were fitted without these parts


class Beliefs(NamedTuple):
    """Before each row."""

    log_odds: np.ndarray
    sensitivity: np.ndarray  # of the log-odds to the ease; uncertainty lowers it
    ability: np.ndarray
    form: np.ndarray
    concept: np.ndarray
    question: np.ndarray

    def at(self, rows: np.ndarray) -> "Beliefs":
        return Beliefs(*(column[rows] for column in self))


def follow(
    log: Log, ease: np.ndarray, doubt: np.ndarray, given: Dynamics, rows: slice | np.ndarray
) -> Beliefs:
    """`ease` and its variance `doubt` are by row. `rows` holds the beginnings of histories."""
    days = np.nan_to_num(log.pause) / DAY
    columns = [log.student, log.question, log.outcome, log.weight, ease, doubt]
    columns += [np.exp(-1 / given.form_span - 2 * np.sqrt(days)), np.log1p(days)]
    form_prior, concept_prior, question_prior = given.form, given.concept, given.question
    drift, concept_drift, stretch = given.ability_drift, given.concept_drift, given.stretch
    tagged, current, found = log.tagged, -1, []
    for student, question, outcome, weight, base, unsure, keep, away in zip(
        *(column[rows].tolist() for column in columns), strict=True
    ):
        if student != current:
            current, ability, form = student, 0.0, 0.0
            ability_var, form_var = given.ability, form_prior
            means, variances = [0.0] * log.tags.shape[1], [concept_prior] * log.tags.shape[1]
            met: dict[int, tuple[float, float]] = {}
        now, now_var = form * keep, form_prior + (form_var - form_prior) * keep * keep
        able_var = ability_var + drift * (1 + 10 * away)
        own, own_var = met.get(question) or (0.0, question_prior + unsure)
        concepts, concept, concept_var = tagged[question], 0.0, 0.0
        share = 1 / (len(concepts) or 1)
        for key in concepts:
            concept += means[key] * share
            concept_var += variances[key] * share * share
        flat = (1 + pi / 8 * (able_var + now_var + concept_var + own_var)) ** -0.5
        log_odds = flat * (stretch * base + ability + now + concept + own)
        found.append((log_odds, flat * stretch, ability, now, concept, own))
        if not weight:
            continue
        chance = 1 / (1 + exp(min(-log_odds, 30)))
        pull, gain = weight * flat * (outcome - chance), weight * flat**2 * chance * (1 - chance)
        ability, ability_var = ability + able_var * pull, able_var * (1 - able_var * gain)
        form, form_var = now + now_var * pull, now_var * (1 - now_var * gain)
        met[question] = own + own_var * pull, own_var * (1 - own_var * gain) + given.question_drift
        for key in concepts:
            part = variances[key] * share
            means[key] += part * pull
            variances[key] += concept_drift - part * part * gain
    return Beliefs(*np.array(found).reshape(-1, len(Beliefs._fields)).T)
