"""Similar learners on real logs: how well they foretell the later half of a student's answers."""

import csv
import gzip
from pathlib import Path

import numpy as np

from foke_core.profiles.contest import study
from foke_core.profiles.values import Cohort

SETS = ("statics2011", "algebra2005", "spanish", "dbe_kt22", "forget_se", "fraction")


def read_log(folder: Path, fold: str) -> list[dict[str, str]]:
    """Fold 0 is read only when it is the one scored."""
    with gzip.open(folder / "responses.csv.gz", "rt") as file:
        return [row for row in csv.DictReader(file) if fold == "0" or row["fold"] != "0"]


def measure(rows: list[dict[str, str]], fold: str) -> dict[str, list[float]]:
    """Brier scores with the class's mean, the rule's neighbours and the embedding's, and whether
    the embedding would serve."""
    cohort, folds = _cohort(rows)
    held_back = folds == fold
    others = np.flatnonzero(~held_back)
    classroom = np.random.default_rng(0).permutation(others)[:30]
    return {
        "all": _briers(cohort, held_back),
        "classroom": _briers(*_only(rows, held_back | np.isin(range(len(folds)), classroom), fold)),
    }


def _only(rows: list[dict[str, str]], kept: np.ndarray, fold: str) -> tuple[Cohort, np.ndarray]:
    students = set(np.unique([int(row["student"]) for row in rows])[kept].tolist())
    cohort, folds = _cohort([row for row in rows if int(row["student"]) in students])
    return cohort, folds == fold


def _briers(cohort: Cohort, held_back: np.ndarray) -> list[float]:
    contest = study(cohort, held_back).learners
    hidden = held_back[cohort.learner] & (cohort.place >= cohort.counts[cohort.learner] / 2)
    later = cohort.keeping(hidden)
    errors = later.by_learner((cohort.keeping(~hidden).rates[later.question] - later.score) ** 2)
    plain = errors[later.counts > 0] / later.counts[later.counts > 0]
    means = (plain.mean(), -contest.rule.mean(), -contest.embedding.mean())
    return [*(round(float(mean), 4) for mean in means), contest.embedding_wins]


def _cohort(rows: list[dict[str, str]]) -> tuple[Cohort, np.ndarray]:
    students = [int(row["student"]) for row in rows]
    _, firsts, learner = np.unique(students, return_index=True, return_inverse=True)
    order = np.argsort(learner, kind="stable")
    tags = {row["question"]: row["skills"].split("|") for row in rows}
    questions = {question: number for number, question in enumerate(tags)}
    skills = dict.fromkeys(skill for own in tags.values() for skill in own)
    numbers = {skill: number for number, skill in enumerate(skills)}
    cohort = Cohort(
        learner=learner,
        question=np.array([questions[row["question"]] for row in rows]),
        score=np.array([float(row["correct"]) for row in rows]),
        seconds=np.array([float(row.get("timestamp") or 0) for row in rows]),
        hints=np.zeros(len(rows)),
        attributes=[()] * len(firsts),
        tags=[[numbers[skill] for skill in own] for own in tags.values()],
        topics=[0] * len(skills),
    )
    return cohort.keeping(order), np.array([rows[first]["fold"] for first in firsts])
