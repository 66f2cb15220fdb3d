"""Histories as columns, and sums over a student's earlier rows.

Every look at a student's past goes through `Runs`, which never shows a row itself or a later one.
A row of weight 0 is a probe: it gets a prediction, and no other row sees it.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dtbtrs

from foke_core.tracing.values import History, Question, Questions

# An answer's time includes the time spent on it, which is unknown when a question is chosen.
SHORTEST_PAUSE = 120.0
_UNKNOWN = Question()


class Log:
    def __init__(self, histories: Sequence[History], questions: Questions) -> None:
        answers = [answer for history in histories for answer in history]
        self.lengths = np.array([len(history) for history in histories], dtype=int)
        self.student = np.repeat(np.arange(len(histories)), self.lengths)
        places: dict[object, int] = {}
        self.question = np.array([places.setdefault(a.question, len(places)) for a in answers], int)
        self.score = np.array([a.score for a in answers], float)
        self.outcome = np.array([a.outcome for a in answers], float)
        self.weight = np.array([a.weight for a in answers], float)
        self.time = np.array([a.at for a in answers], float)  # NaN where unknown
        shares = np.stack([self.score, self.weight])
        if not ((shares >= 0) & (shares <= 1)).all() or np.isinf(self.time).any():
            raise ValueError("Scores and weights must lie between 0 and 1, and times be finite.")

        self.questions = [questions.get(key, _UNKNOWN) for key in places]
        self.question_codes = codes(places)
        concepts: dict[str, int] = {}
        self.tagged = [
            sorted({concepts.setdefault(str(key), len(concepts)) for key in question.concepts})
            for question in self.questions
        ]
        self.concept_codes = codes(concepts)
        counts = np.array([len(own) for own in self.tagged], int)
        columns = np.array([concept for own in self.tagged for concept in own], int)
        self.tags = sparse.csr_array(  # questions by concepts; a row sums to 1
            (1 / np.repeat(counts, counts), columns, np.append(0, counts.cumsum())),
            shape=(len(places), len(concepts)),
        )
        self.topic_codes = np.zeros(len(places), np.uint64)  # one for each set of concepts
        np.add.at(
            self.topic_codes, np.repeat(np.arange(len(places)), counts), self.concept_codes[columns]
        )

    def __len__(self) -> int:
        return len(self.student)

    def split(self, values: np.ndarray) -> list[np.ndarray]:
        """A value for each row, as an array for each history."""
        return np.split(values, self.lengths.cumsum())[:-1]

    def within(self, rows: np.ndarray) -> "Log":
        """The whole histories that a mask picks. Students and questions keep their numbers."""
        part = Log([], {})
        vars(part).update({name: getattr(self, name) for name in vars(part)})
        for name in ("student", "question", "score", "outcome", "weight", "time"):
            setattr(part, name, getattr(self, name)[rows])
        part.lengths = np.bincount(part.student, minlength=len(self.lengths))
        return part

    @cached_property
    def overall(self) -> "Runs":
        return Runs(self.student, self.weight)

    @cached_property
    def by_question(self) -> "Runs":
        return Runs(self.student * len(self.questions) + self.question, self.weight)

    @cached_property
    def by_concept(self) -> "Runs":
        pairs = self.tags[self.question].tocoo()
        return Runs(self.student[pairs.row] * pairs.shape[1] + pairs.col, self.weight, pairs.row)

    @cached_property
    def step(self) -> np.ndarray:
        """How many answers the student had given before each row."""
        return self.overall.total(self.weight > 0)

    @cached_property
    def pause(self) -> np.ndarray:
        """Seconds since the student's last answer; NaN if unknown."""
        return np.maximum(self.time - self.overall.last(self.time), SHORTEST_PAUSE)


class Runs:
    """A student's rows that share a key. A row with several keys gets the mean over its runs."""

    def __init__(self, run: np.ndarray, weight: np.ndarray, rows: np.ndarray | None = None) -> None:
        rows = np.arange(len(run)) if rows is None else rows
        order = np.argsort(run, kind="stable")
        self._rows, run, places = rows[order], run[order], np.arange(len(rows))
        self._weight = weight[self._rows]
        self._goes_on = np.diff(run, prepend=-1) == 0
        latest = np.maximum.accumulate(np.where(self._weight > 0, places, -1))
        before = np.append(-1, latest)[:-1]
        self._last = np.where((before >= 0) & (run[before] == run), self._rows[before], -1)
        shares = 1 / np.bincount(self._rows, minlength=len(weight))[self._rows]
        self._mean = sparse.csr_array(
            (shares, (self._rows, places)), shape=(len(weight), len(rows))
        )

    @cached_property
    def previous(self) -> np.ndarray:
        """The latest earlier row in any of a row's runs, or -1."""
        latest = np.full(self._mean.shape[0], -1)
        np.maximum.at(latest, self._rows, self._last)
        return latest

    def last(self, values: np.ndarray, missing: float = np.nan) -> np.ndarray:
        return np.where(self.previous >= 0, values[self.previous], missing)

    def total(self, values: np.ndarray, keep: float = 1, *, weighted: bool = False) -> np.ndarray:
        """The sum over earlier rows, of which each later answer leaves the share `keep`."""
        if not len(self._rows):
            return np.zeros(values.shape)
        given = values[self._rows].reshape(len(self._rows), -1)
        added = np.zeros(given.shape, order="F")
        share = self._weight if weighted else self._weight > 0
        added[1:] = given[:-1] * (share[:-1] * self._goes_on[1:])[:, None]
        # The recurrence is a bidiagonal system, which LAPACK solves in one pass.
        bands = np.ones((2, len(given)), order="F")
        bands[1, :-1] = np.where(self._weight[:-1] > 0, -keep, -1.0) * self._goes_on[1:]
        sums, _ = dtbtrs(bands, added, uplo="L", diag="U", overwrite_b=True)
        return (self._mean @ sums).reshape(values.shape)


def codes(keys: Iterable[object]) -> np.ndarray:
    """Numbers that stand for the same keys in every log and every stored model."""
    digests = (blake2b(str(key).encode(), digest_size=8).digest() for key in keys)
    return np.frombuffer(b"".join(digests), "<u8")


def find(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The place of each wanted code among the sorted known ones, or -1."""
    if not len(known):
        return np.full(wanted.shape, -1)
    places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    return np.where(known[places] == wanted, places, -1)


def pick(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The rows at places from `find`; zeros for what was not found."""
    rows = np.zeros(places.shape + values.shape[1:], values.dtype)
    rows[places >= 0] = values[places[places >= 0]]
    return rows
