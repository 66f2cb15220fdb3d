"""What other students' answers say about a row, beyond its question's ease.

Tables hold how the class strayed from the filter in a context, such as "this question after that
one". Factors hold which questions go together, so that a surprise on one carries to the others.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from foke_core.tracing.belief import Beliefs
from foke_core.tracing.difficulty import Ease
from foke_core.tracing.features import surprises
from foke_core.tracing.log import Log, Runs, find, pick

LAGS = 4
MOST_KEYS = 100_000  # in a table, which bounds a large course's model
RANK, LEADING = 24, 5
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Context(NamedTuple):
    """Each key has a slope on `value`, with a normal prior of this precision."""

    keys: np.ndarray  # sorted, distinct
    places: np.ndarray  # of each row's key
    value: np.ndarray
    precision: float


class Situations:
    """The contexts of a log's rows, from which patterns are learned and to which they apply."""

    def __init__(self, log: Log, ease: Ease, beliefs: Beliefs) -> None:
        self.log, self._beliefs, self._ease = log, beliefs, ease
        self._surprise = surprises(log, beliefs)
        self._contexts = _contexts(log, beliefs, self._surprise)
        topics, topic = np.unique(log.topic_codes, return_inverse=True)
        order = np.argsort(log.question_codes)
        self._kinds = {
            "question": (log.question_codes[order], np.argsort(order)[log.question]),
            "topic": (topics, topic[log.question]),
        }

    def learn(self, rows: np.ndarray, ease: np.ndarray) -> dict[str, np.ndarray]:
        """`ease` is by question, and from these rows alone, or it would leak the others."""
        log, beliefs, arrays = self.log, self._beliefs, {}
        shift = ease[log.question] - self._ease.mean
        chance = expit(beliefs.log_odds + beliefs.sensitivity * shift)
        weight = log.weight * rows
        slope, bend = weight * (log.outcome - chance), weight * chance * (1 - chance)
        for name, (keys, places, value, precision) in self._contexts.items():
            pull, curve = np.bincount(places, slope * value), np.bincount(places, bend * value**2)
            seen = np.flatnonzero(curve)
            if len(seen) > MOST_KEYS:
                seen = np.sort(np.argpartition(-curve, MOST_KEYS)[:MOST_KEYS])
            arrays[f"{name} keys"] = keys[seen]
            slopes = np.column_stack([pull / (curve + precision), curve / (curve + precision)])
            arrays[name] = slopes[seen].astype(np.float32)
        keys, places = self._kinds["question"]
        partly = np.bincount(places, weight * (log.score - log.outcome))
        wrong = np.bincount(places, weight * (1 - log.outcome))
        arrays["partly keys"] = keys[partly > 0]  # how near the misses came
        arrays["partly"] = (partly / (wrong + 3))[partly > 0]
        for name, (keys, places) in self._kinds.items():
            shape, cells = (len(keys), len(log.lengths)), (places[rows], log.student[rows])
            arrays[f"{name} factors keys"], arrays[f"{name} factors"] = _factors(
                keys, *(sparse.csr_array((one[rows], cells), shape=shape) for one in (slope, bend))
            )
        return arrays

    def apply(self, arrays: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
        """Columns for these rows, which are whole histories."""
        columns = []
        for name, (keys, places, value, _) in self._contexts.items():
            needed, places = np.unique(places[rows], return_inverse=True)
            slope, sure = pick(arrays[name], find(arrays[f"{name} keys"], keys[needed]))[places].T
            columns.append(slope * value[rows])
            if name in ("after", "topic after"):
                columns.append(sure)
        keys, places = self._kinds["question"]
        columns.append(pick(arrays["partly"], find(arrays["partly keys"], keys)[places[rows]]))
        runs, surprise = self.log.within(rows).overall, self._surprise[rows]
        for name, (keys, places) in self._kinds.items():
            found = find(arrays[f"{name} factors keys"], keys)
            columns += _carried(
                runs, pick(arrays[f"{name} factors"], found[places[rows]]), surprise
            )
        return np.column_stack(columns)


def _carried(runs: Runs, factors: np.ndarray, surprise: np.ndarray) -> list[np.ndarray]:
    """Earlier surprises, each weighed by how like the row its question is."""
    columns = []
    for keep in (0.9, 0.998):
        terms = factors * runs.total(factors * surprise[:, None], keep, weighted=True)
        size = runs.total((factors**2).sum(axis=1), keep**2, weighted=True)
        scale = 1 / np.sqrt(size + 0.3)
        columns += [terms[:, :LEADING].sum(axis=1) * scale, terms.sum(axis=1) * scale]
    return columns


def _contexts(log: Log, beliefs: Beliefs, surprise: np.ndarray) -> dict[str, Context]:
    question, topic = log.question_codes[log.question], log.topic_codes[log.question]
    ones, contexts = np.ones(len(log)), {}

    def add(name: str, value: np.ndarray, precision: float, *parts: np.ndarray) -> None:
        keys = np.zeros(len(log), np.uint64)
        for part in parts:
            keys = (keys ^ keys >> np.uint64(29)) * _MIX + part.astype(np.uint64)
        contexts[name] = Context(*np.unique(keys, return_inverse=True), value, precision)

    def outcome(runs: Runs) -> np.ndarray:
        return runs.last(log.outcome.round() + 1, 0)

    general = beliefs.ability + beliefs.form
    tries = np.log2(1 + log.by_concept.total(ones))
    for name, key in (("question", question), ("topic", topic)):
        add(f"{name} ability", general, 8, key)
        add(f"{name} skill", beliefs.concept + beliefs.question, 8, key)
        add(f"{name} again", ones, 8, key, outcome(log.by_question))
        add(f"{name} related", ones, 8, key, outcome(log.by_concept))
        add(f"{name} tries", ones, 8, key, tries)
    add("topic slope", beliefs.log_odds - 1, 30, topic)
    earlier = np.arange(len(log))
    for lag in range(1, LAGS + 1):
        earlier = np.where(earlier >= 0, log.overall.previous[earlier], -1)
        add(f"pair {lag}", pick(surprise, earlier), 2, question, pick(question, earlier))
        if lag <= 2:
            add(f"topic pair {lag}", pick(surprise, earlier), 2, topic, pick(topic, earlier))
    earlier = log.overall.previous
    add("after", ones, 5, question, pick(question, earlier))
    add("topic after", ones, 5, topic, pick(topic, earlier))
    add("topic after outcome", ones, 5, topic, pick(topic, earlier), outcome(log.overall))
    earlier = log.by_concept.previous
    add("related pair", pick(surprise, earlier), 2, question, pick(question, earlier))
    return contexts


def _factors(
    keys: np.ndarray, slopes: sparse.csr_array, bends: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """The leading directions of a table of keys by students, for keys that several have met."""
    students = np.diff(slopes.indptr)
    slopes.data = slopes.data / np.sqrt(bends.data + 0.2)
    met = np.flatnonzero(students >= 3)
    table = slopes[met] / np.sqrt(students[met, None] + 20)
    table, factors = table.tocsr(), np.zeros((len(met), RANK), np.float32)
    if len(met):
        basis = np.random.default_rng(0).normal(size=(table.shape[1], RANK + 8))
        for _ in range(3):
            basis, _ = np.linalg.qr(table.T @ (table @ basis))
        left, sizes, _ = np.linalg.svd(table @ basis, full_matrices=False)
        factors[:, : len(sizes)] = (left * sizes)[:, :RANK]
    return keys[met], factors
