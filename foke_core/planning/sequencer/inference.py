"""The posterior over what one document leans on, by listing every hypothesis."""

from dataclasses import dataclass

import numpy as np

from foke_core.planning.sequencer.belief import SLIP
from foke_core.planning.sequencer.hindsight import Readings
from foke_core.planning.sequencer.values import EASY, HARD, LEARNED

# The parts that a second document can play: an alternative, or a helper for those without the
# knack. At a knack of 0, both documents are needed.
KNACKS = np.array([1, 0, 0.3, 0.5, 0.72], np.float32)
EITHER, BOTH = 0, 1
# How common each part is, without and with a second document.
PARTS = np.array([(0.4, 0.2), (0, 0.15), (0.02, 0.04), (0.02, 0.04), (0.04, 0.09)])
# How far a document can repeat another: the share of its reward that goes, and the chance that
# nothing is left.
OVERLAPS = np.array([(0.35, 0.02), (0.65, 0.02), (0.5, 0.5), (0, 0.9)], np.float32)
REWARD_SPREAD = 0.25  # as a share of the usual reward


@dataclass(frozen=True)
class Needs:
    """The last entry of `key` is for needing nothing."""

    key: np.ndarray
    alternative: np.ndarray
    helper: np.ndarray
    knack: float
    parts: np.ndarray  # by part, then without and with a second document


def infer_needs(
    readings: Readings,
    key: np.ndarray,
    alternative: np.ndarray,
    helper: np.ndarray,
    parts: np.ndarray,
    noise: float,
) -> Needs:
    """The priors are over candidates: `key` has one more entry, and `alternative` a row by key."""
    size, count = len(key), len(readings.verdicts)
    first = np.column_stack([readings.knew, np.ones(count, np.float32)])[:, :, None]
    other = np.column_stack([readings.knew, np.zeros(count, np.float32)])[:, None, :]
    # Whoever was stuck in spite of the key lacks the knack. Whoever knew it all needed none.
    knack = KNACKS[1:, None, None] * (1 - readings.knew_when_stuck)
    knack[:, readings.verdicts == EASY] = (KNACKS[1:] > 0)[:, None, None]
    ready = np.empty((len(KNACKS), count, size, size), np.float32)
    ready[EITHER] = first + other - first * other
    ready[1:] = first * (other + knack[..., None] * (1 - other))
    hard = readings.verdicts == HARD
    wrong = SLIP + noise * np.where(hard, 1 / 3, 2 / 3)
    ready *= (np.where(hard, -1, 1) * (1 - 2 * wrong)).astype(np.float32)[:, None, None]
    ready += np.where(hard, 1 - wrong, wrong).astype(np.float32)[:, None, None]
    fit = np.log(ready, out=ready).sum(1, dtype=float)

    prior = np.zeros_like(fit)
    prior[EITHER, :-1, :-1] = parts[EITHER, 1] * alternative
    prior[BOTH, :-1, :-1] = parts[BOTH, 1] * key[:-1] / key[:-1].sum()
    prior[BOTH + 1 :, :, :-1] = (helper * parts[BOTH + 1 :, 1:])[:, None]
    prior[:, :, -1] = parts[:, :1]
    prior *= (key / prior.sum((0, 2)))[:, None]
    prior[:, np.arange(size - 1), np.arange(size - 1)] = 0
    posterior = prior * np.exp(np.minimum(fit - fit[prior > 0].max(), 0))
    posterior /= posterior.sum()

    # "A or B" is "B or A". Averaging both would blur them, so the likelier one is made the key.
    rank = np.argsort(np.argsort(posterior.sum((0, 2))[:-1] + posterior[:2].sum((0, 1))[:-1]))
    pairs = posterior[: BOTH + 1, :-1, :-1]
    pairs[...] = (pairs + pairs.swapaxes(1, 2)) * (rank[:, None] > rank)
    by_second = posterior.sum(1)
    lacking = (1 - KNACKS) @ by_second
    return Needs(
        key=posterior.sum((0, 2)),
        alternative=by_second[EITHER, :-1],
        helper=lacking[:-1] / max(lacking.sum(), 1e-9),
        knack=1 - lacking.sum(),
        parts=np.column_stack([by_second[:, -1], by_second[:, :-1].sum(1)]),
    )


def infer_overlap(
    readings: Readings, prior: np.ndarray, usual: float, noise: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The document's worth, and its overlap with and cover by each candidate.

    The last entry of `prior` is for overlapping with none.
    """
    had_read = np.column_stack([readings.had_read, np.zeros(len(readings.verdicts), bool)])
    lost, covered = (OVERLAPS[:, [n], None] * had_read for n in (0, 1))
    new = (1 - readings.knew_it)[:, None] * (1 - covered)
    easy = (readings.verdicts == EASY)[:, None]
    fit = np.log(np.where(easy, 1 - new, new) * (1 - noise) + noise / 3 + SLIP).sum(1)

    learned = (readings.verdicts == LEARNED) & (readings.rewards > 0)
    rewards, left = readings.rewards[learned, None] / usual, 1 - lost[:, learned]
    pull = 0.3  # of the usual reward, in readings
    worth = (pull + (left * rewards).sum(1)) / (pull + (left**2).sum(1))
    misfit = ((rewards - left * worth[:, None]) ** 2).sum(1) + pull * (worth - 1) ** 2
    fit -= misfit / (2 * REWARD_SPREAD**2)
    posterior = prior * np.exp(fit - fit.max())
    posterior /= posterior.sum()
    overlap, cover = OVERLAPS.T @ posterior[:, :-1]
    return usual * float((posterior * worth).sum()), overlap, cover
