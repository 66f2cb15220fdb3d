"""The simulator of Vassoyan et al. (2024), written from its description, on their target corpus."""

import csv
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from foke_core.language.encoder import load_encoder
from foke_core.planning.sequencer.simulation import Readers
from foke_core.planning.sequencer.values import Corpus

POPULATIONS = ("zero", "decreasing", "uniform")
STEPS = 11


@dataclass(frozen=True)
class Target:
    corpus: Corpus  # in course order
    skills: list[str]  # the background skill is last
    teaches: np.ndarray
    always: np.ndarray
    preferred: np.ndarray


def read_target(data: Path) -> Target:
    def rows(name: str) -> list[dict[str, str]]:
        with (data / "sequencing" / name).open(encoding="utf-8", newline="") as file:
            return [row for row in csv.DictReader(file) if row["corpus"] == "intro_to_ml"]

    def table(column: str, names: list[str]) -> np.ndarray:
        return np.array([[name in row[column].split("|") for name in names] for row in documents])

    documents = sorted(rows("documents.csv"), key=lambda row: int(row["position"]))
    keywords = sorted({word for row in documents for word in row["keywords"].split("|")})
    skills = list(dict.fromkeys(skill for row in documents for skill in row["kcs"].split("|")))
    skills.append("background_2")
    edges = {kind: np.zeros((len(skills), len(skills)), bool) for kind in ("always", "preference")}
    for row in rows("prerequisites.csv"):
        edges[row["kind"]][skills.index(row["kc"]), skills.index(row["prerequisite"])] = True
    vectors = load_encoder().encode([word.replace("_", " ") for word in keywords])
    corpus = Corpus(table("keywords", keywords), vectors, np.arange(len(documents)))
    return Target(corpus, skills, table("kcs", skills), edges["always"], edges["preference"])


class Population:
    """One seed's preferences, with documents and keywords shuffled."""

    def __init__(self, target: Target, prior: str, chance: np.random.Generator) -> None:
        self.target, self.prior = target, prior
        self.binding = target.preferred * chance.uniform(0.2, 0.4, target.preferred.shape)
        order, words = map(chance.permutation, target.corpus.mentions.shape)
        self.corpus = Corpus(
            target.corpus.mentions[order][:, words], target.corpus.vectors[words], order
        )
        self.teaches = target.teaches[order]

    def readers(self, count: int, chance: np.random.Generator) -> Readers:
        needs = self.target.always | (chance.random((count, *self.binding.shape)) < self.binding)
        known = np.stack([self._prior_knowledge(each, chance) for each in needs])
        level = np.array([int(skill[-1]) for skill in self.target.skills])
        return Readers(self.teaches, needs, level + 1, known, level == 1, chance)

    def _prior_knowledge(self, needs: np.ndarray, chance: np.random.Generator) -> np.ndarray:
        known, background = np.zeros(len(needs), bool), len(needs) - 1
        known[background] = chance.random() < 0.5
        if self.prior == "zero":
            return known
        order = _breadth_first(needs)
        cut = order.index(background)
        order = order[:cut] + (order[cut + 1 :] if known[background] else [])
        if self.prior == "uniform":
            count = int(chance.integers(len(order) + 1))
        else:
            odds = np.exp(-0.3 * np.arange(len(order)))
            count = chance.choice(len(order), p=odds / odds.sum())
        known[order[:count]] = True
        return known


def _breadth_first(needs: np.ndarray) -> list[int]:
    waiting = needs.sum(1).tolist()
    queue, order = deque(skill for skill, count in enumerate(waiting) if not count), []
    while queue:
        order.append(skill := queue.popleft())
        for later in np.flatnonzero(needs[:, skill]).tolist():
            waiting[later] -= 1
            if not waiting[later]:
                queue.append(later)
    return order
