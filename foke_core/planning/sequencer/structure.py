"""Learns a course's structure from its feedback, by variational EM."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from foke_core.planning.sequencer.belief import Structure
from foke_core.planning.sequencer.hindsight import look_back, replay
from foke_core.planning.sequencer.inference import PARTS, infer_needs, infer_overlap
from foke_core.planning.sequencer.priors import Priors, shares
from foke_core.planning.sequencer.values import LEARNED, Log

LEVELS = 22  # of prior knowledge, beside none
USUAL_LEVELS = shares(np.append(LEVELS + 1, np.ones(LEVELS))).astype(np.float32)
NOISES, FORGETTINGS, BLURS = (0.01, 0.05, 0.15, 0.3), (0, 0.02, 0.05), (0.02, 0.08, 0.2)
SAMPLE = 60  # learners, from whom those three are chosen


def first_guess(priors: Priors) -> Structure:
    size = len(priors.free)
    none, ones = np.zeros((size, size), np.float32), np.ones(size, np.float32)
    blank = Structure(
        **dict.fromkeys(("key", "alternative", "helper", "overlap", "cover"), none),
        **dict.fromkeys(("knack", "worth", "learned_by"), ones),
        candidates=priors.candidates,
        parts=PARTS,
        starts=_starts(priors.order, none, BLURS[0]),
        levels=USUAL_LEVELS,
        noise=NOISES[1],
        forgetting=FORGETTINGS[0],
        blur=BLURS[0],
    )
    return improve(priors, blank, Log.of([[(-1, -1)]]))


def improve(priors: Priors, old: Structure, log: Log) -> Structure:
    """One round: what learners knew, given the structure; then the structure, given that."""
    readings, levels = look_back(old, log)
    rewards = log.rewards[(log.verdicts == LEARNED) & (log.rewards > 0)]
    usual, odds, parts = rewards.mean() if len(rewards) else 1, priors.given(old), 8 * PARTS
    key, alternative, helper, overlap, cover = np.zeros((5, *old.key.shape), np.float32)
    knack, worth, learned_by = np.zeros((3, len(key)), np.float32)
    for d, (own, others) in enumerate(zip(readings, old.candidates, strict=True)):
        needs = infer_needs(
            own,
            key=np.append(shares(odds.key[d, others]) * (1 - priors.free[d]), priors.free[d]),
            alternative=odds.twin[np.ix_(others, others)] + odds.alternative[d, others],
            helper=shares(odds.helper[d, others]),
            parts=old.parts,
            noise=old.noise,
        )
        key[d, others], alternative[d, others] = needs.key[:-1], needs.alternative
        helper[d, others], knack[d] = needs.helper, needs.knack
        parts += needs.parts
        worth[d], overlap[d, others], cover[d, others] = infer_overlap(
            own, np.append(odds.overlap[d, others], 0.7), usual, old.noise
        )
        learned_by[d] = (own.verdicts == LEARNED).sum()
    return replace(
        old,
        key=key,
        alternative=alternative,
        helper=helper,
        knack=knack,
        parts=parts / parts.sum(),
        worth=worth,
        overlap=overlap,
        cover=cover,
        learned_by=learned_by,
        starts=_starts(priors.order, key, old.blur),
        levels=_smoothed(levels.sum(0)),
    )


def with_best_rates(priors: Priors, found: Structure, log: Log) -> Structure:
    """The noise, then the forgetting, then the blur, that explain the log best."""

    def best(options: Iterable[Structure]) -> Structure:
        return max(options, key=lambda option: replay(option, log[-SAMPLE:])[2])

    found = best(replace(found, noise=noise) for noise in NOISES)
    found = best(replace(found, forgetting=rate) for rate in FORGETTINGS)
    return best(replace(found, blur=b, starts=_starts(priors.order, found.key, b)) for b in BLURS)


def _smoothed(counts: np.ndarray) -> np.ndarray:
    """Few learners start at any one high level, so neighbouring ones share their counts."""
    steps = np.log1p(np.arange(len(counts)) ** 2)
    spread = shares(np.exp(-(((steps[:, None] - steps) / 0.5) ** 2)))
    return shares(counts @ spread + 4 * USUAL_LEVELS).astype(np.float32)


def _starts(order: np.ndarray | None, key: np.ndarray, blur: float) -> np.ndarray:
    """A learner with prior knowledge knows the course up to about some point."""
    size, width = len(key), np.array(blur)
    if order is None:
        # The mean and variance of the number of keys that lead to each document.
        chain = np.linalg.inv(np.eye(size) - 0.97 * key)
        depth = chain.sum(1) - 1
        variance = chain @ (key * (depth + 1 - depth[:, None]) ** 2).sum(1)
        order = np.argsort(np.argsort(depth))
        width = blur + 0.3 * np.sqrt(np.abs(variance)) / (depth.max() + 1)
    points = np.linspace(0, 1, LEVELS + 1)[:, None]
    starts = 1 / (1 + np.exp(((order + 0.5) / size - points) / width))
    starts[0] = 0
    return starts.clip(0.002, 0.98).astype(np.float32)
