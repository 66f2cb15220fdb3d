"""Goes back over a log, to say what each learner probably knew at each step."""

from dataclasses import dataclass

import numpy as np

from foke_core.planning.sequencer.belief import Belief, Structure
from foke_core.planning.sequencer.values import EASY, HARD, Log

LATEST = 300  # readings of a document that are kept; more would add time and little else


@dataclass(frozen=True)
class Readings:
    """Of one document. The matrices have a column for each document that it may lean on."""

    verdicts: np.ndarray
    rewards: np.ndarray
    knew_it: np.ndarray  # the chance of that, going by the learner's other verdicts
    knew: np.ndarray
    had_read: np.ndarray
    knew_when_stuck: np.ndarray  # at an earlier "too hard" on this document; else 0


def replay(structure: Structure, log: Log) -> tuple[np.ndarray, np.ndarray, float]:
    """Each learner's level, each verdict's likelihood by level, and the log-likelihood of all."""
    belief, found, total = Belief(structure, len(log)), [], 0.0
    for documents, verdicts in log.steps():
        before = belief.levels.copy()
        found.append(belief.observe(documents, verdicts))
        total += np.log(np.vecdot(before, found[-1])).sum()
    return belief.levels, np.stack(found, axis=1), total


def look_back(structure: Structure, log: Log) -> tuple[list[Readings], np.ndarray]:
    """The readings of each document, and each learner's level."""
    candidates = structure.candidates
    levels, likelihood, _ = replay(structure, log)
    who, when = np.nonzero(log.documents >= 0)
    documents, verdicts = log.documents[who, when], log.verdicts[who, when]
    # A verdict must not vouch for itself, but whether the document was new does tell the level.
    others = levels[who] / likelihood[who, when]
    others /= others.sum(-1, keepdims=True)
    own = structure.starts.T[documents]
    knew_it = np.vecdot(others, own)
    others *= np.where((verdicts == EASY)[:, None], own, 1 - own)
    others /= others.sum(-1, keepdims=True)

    around = np.column_stack([candidates[documents], documents])
    last, coming = _nearest_steps(log, len(candidates), who, when, around)
    doubt, rows = structure.noise / 2, who[:, None]
    had_read = (last >= 0) & (log.verdicts[rows, last] != HARD)
    knew = np.take_along_axis(others @ structure.starts, around, axis=1)
    knew = np.where(
        coming >= 0, np.where(log.verdicts[rows, coming] == EASY, (1 + knew) / 2, 0), knew
    )
    kept = (1 - doubt) * (1 - structure.forgetting) ** (when[:, None] - last)
    knew = np.where(last >= 0, np.where(had_read, kept, doubt), knew).astype(np.float32)

    index = np.zeros_like(log.documents)
    index[who, when] = np.arange(len(who))
    stuck = (last[:, -1] >= 0) & ~had_read[:, -1]
    knew_when_stuck = knew[index[who, last[:, -1]]] * stuck[:, None]
    knew_when_stuck[:, -1] = stuck
    columns = verdicts, log.rewards[who, when], knew_it, knew[:, :-1], had_read[:, :-1]
    # Reading again what one has learned says nothing of what the document needs.
    first = ~had_read[:, -1]
    chosen = [np.flatnonzero(first & (documents == d))[-LATEST:] for d in range(len(candidates))]
    return [Readings(*(each[n] for each in (*columns, knew_when_stuck))) for n in chosen], levels


def _nearest_steps(
    log: Log, size: int, who: np.ndarray, when: np.ndarray, around: np.ndarray
) -> list[np.ndarray]:
    """For each reading, the step before and the step after at which each of `around` was read."""
    found, steps = [], range(log.documents.shape[1])
    for direction in (steps, steps[::-1]):
        seen, nearest = np.full((len(log), size), -1), np.empty_like(around)
        for step in direction:
            now = np.flatnonzero(when == step)
            nearest[now] = seen[who[now, None], around[now]]
            seen[who[now], around[now, -1]] = step
        found.append(nearest)
    return found
