"""The three views of a learner, as rows of numbers: attributes, behaviour and trajectory."""

from collections import Counter

import numpy as np

from foke_core.profiles.values import SHRINK, Cohort

MOST_ATTRIBUTES = 64
HORIZONS = (5, 20, 80)  # in answers
LONGEST_PAUSE = 1800  # seconds


def attributes(cohort: Cohort) -> np.ndarray:
    """What only one learner says makes them like nobody, so it is left out."""
    said = Counter(word for own in cohort.attributes for word in sorted(own))
    shared = [word for word, count in said.most_common(MOST_ATTRIBUTES) if count > 1]
    return np.array([[bool(own), *(w in own for w in shared)] for own in cohort.attributes], float)


def behaviour(cohort: Cohort) -> np.ndarray:
    """How much and how they work: answers, days, hints, second tries, pace and results."""
    pause = np.diff(cohort.seconds, prepend=0).clip(0, LONGEST_PAUSE)
    new_day = (np.diff(cohort.seconds // 86400, prepend=0) != 0) | (cohort.place == 0)
    again = np.ones(len(pause))
    again[np.unique(cohort.learner * len(cohort.tags) + cohort.question, return_index=True)[1]] = 0
    each = (cohort.hints > 0, again, np.log1p(pause * (cohort.place > 0)), cohort.surprise)
    means = [cohort.by_learner(values) / (cohort.counts + SHRINK) for values in each]
    return np.column_stack([np.log1p(cohort.counts), np.log1p(cohort.by_learner(new_day)), *means])


def trajectory(cohort: Cohort) -> np.ndarray:
    """Where they are heading: results of late, over three horizons, and how far they have come."""
    age = cohort.counts[cohort.learner] - 1 - cohort.place
    weights = [np.exp(-age / horizon) for horizon in HORIZONS]
    lately = [
        cohort.by_learner(each * cohort.surprise) / (cohort.by_learner(each) + SHRINK)
        for each in weights
    ]
    recent = cohort.by_concept(weights[0])
    position = recent @ np.linspace(0, 1, cohort.shape[1]) / (recent.sum(1) + 1e-9)
    return np.column_stack([*lately, (cohort.tries > 0).mean(1), position])
