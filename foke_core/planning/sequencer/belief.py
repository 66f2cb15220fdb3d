"""What the planner holds about a course, and about each learner on the way through it.

A learner finds a document too easy if they know it. Otherwise they learn from it if they know
its *key* or an *alternative* to the key, and either have the *knack* for it or know its *helper*.
So one document can need another, either of two, both of two, or be easier after another.
"""

from dataclasses import dataclass

import numpy as np

from foke_core.planning.sequencer.values import EASY, HARD, LEARNED

SLIP = 0.02  # how often readiness goes against the structure, which is never the whole truth


@dataclass(frozen=True)
class Structure:
    """Posterior means. Each matrix has a row for a document, over the documents it leans on."""

    candidates: np.ndarray  # the columns of each row that may be other than 0
    key: np.ndarray  # what a row lacks of 1 is the chance that the document needs nothing
    alternative: np.ndarray
    helper: np.ndarray
    knack: np.ndarray
    parts: np.ndarray  # how common each kind of need is in this course
    worth: np.ndarray  # the reward for learning a document
    overlap: np.ndarray  # the share of that reward that goes once the other has been read
    cover: np.ndarray  # the chance that reading the other makes it too easy
    starts: np.ndarray  # the chance of knowing each document, for each level of prior knowledge
    levels: np.ndarray  # how common each level is
    learned_by: np.ndarray  # how many learners learned from each document
    noise: float  # how often a verdict says nothing
    forgetting: float  # at each step
    blur: float  # of the point that prior knowledge reaches, as a share of the course


class Belief:
    """An assumed-density filter: a mixture over levels, and within each, independent documents."""

    def __init__(self, structure: Structure, learners: int) -> None:
        self.structure = structure
        self.levels = np.tile(structure.levels, (learners, 1))
        self.known = np.tile(structure.starts, (learners, 1, 1))
        # The part of their chance of being ready that a "too hard" has ruled out. So a document
        # is offered again only when something that it leans on has been learned since.
        self.ruled_out = np.zeros_like(self.known)
        self.read = np.zeros_like(self.known[:, 0])

    def outlook(self) -> tuple[np.ndarray, np.ndarray]:
        """The chances that each learner knows each document, and that they would learn from it."""
        s, rows = self.structure, self.known.reshape(-1, self.known.shape[-1])
        lacks_key = (1 - rows) @ s.key.T
        lacks_other, helped = 1 - rows @ s.alternative.T, rows @ s.helper.T
        at_first = (1 - lacks_key * lacks_other) * (s.knack + (1 - s.knack) * helped)
        ready = _ready(at_first.reshape(self.known.shape), self.ruled_out)
        new = (1 - self.known) * (1 - self.read @ s.cover.T)[:, None]
        levels = self.levels[:, None]
        return 1 - (levels @ new)[:, 0], (levels @ (new * ready))[:, 0]

    def rewards(self) -> np.ndarray:
        return self.structure.worth * (1 - self.read @ self.structure.overlap.T)

    def grant(self, documents: list[int]) -> None:
        """Take these as known, on other evidence than a verdict."""
        self.known[:, :, documents] = self.read[:, documents] = 1 - SLIP

    def observe(self, documents: np.ndarray, verdicts: np.ndarray) -> np.ndarray:
        """Returns the likelihood of each learner's verdict at each level."""
        likelihood = np.ones_like(self.levels)
        who = np.flatnonzero(documents >= 0)
        s, d = self.structure, documents[who]
        around, rows = s.candidates[d], who[:, None]
        x = self.known[rows, :, around].mT
        key, other, helper = (
            m[d[:, None], around][:, None] for m in (s.key, s.alternative, s.helper)
        )
        lacks_key, lacks_other = np.vecdot(1 - x, key), 1 - np.vecdot(x, other)
        knack, ruled_out = s.knack[d, None], self.ruled_out[who, :, d]
        open_, able = 1 - lacks_key * lacks_other, knack + (1 - knack) * np.vecdot(x, helper)
        ready = _ready(open_ * able, ruled_out)
        new = (1 - self.known[who, :, d]) * (1 - np.vecdot(self.read[who], s.cover[d]))[:, None]

        said = (verdicts[who, None] == np.arange(3)) * (1 - s.noise) + s.noise / 3
        easy, learned, hard = (said[:, [verdict]] for verdict in (EASY, LEARNED, HARD))
        knows_now = easy * (1 - new) + learned * new * ready
        likelihood[who] = whole = knows_now + hard * new * (1 - ready)

        # The likelihood is linear in each chance, so Bayes' rule is one step along its slope.
        slope = (1 - 2 * SLIP) * new * (learned - hard) / whole * (ruled_out == 0)
        by_gate = (slope * able)[..., None]
        push = by_gate * (lacks_other[..., None] * key + lacks_key[..., None] * other)
        push += (slope * open_ * (1 - knack))[..., None] * helper
        self.known[rows, :, around] = np.clip(x + x * (1 - x) * push, 0, 1).mT
        if s.forgetting:
            self.known[who] *= 1 - s.forgetting
            self.read[who] *= 1 - s.forgetting
        unready = hard * (1 - ready) / (hard * (1 - ready) + learned * ready)
        ruled_out = np.maximum(1 - (1 - _ready(open_ * able, 0)) / unready, 0)
        self.ruled_out[who, :, d] = ruled_out
        self.known[who, :, d] = knows_now / whole

        self.levels *= likelihood
        self.levels /= self.levels.sum(-1, keepdims=True)
        self.read[who, d] = np.vecdot(self.levels[who], knows_now / whole)
        return likelihood


def _ready(at_first: np.ndarray, ruled_out: np.ndarray | float) -> np.ndarray:
    unready = 1 - SLIP - (1 - 2 * SLIP) * at_first
    return np.maximum(1 - unready / (1 - ruled_out), SLIP / 2)
