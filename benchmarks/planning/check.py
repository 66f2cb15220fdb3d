"""How many random questions it takes to place a real student as well as five adaptive ones."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from foke_core.planning.placement.asking import next_questions
from foke_core.planning.placement.calibrate import calibrate
from foke_core.planning.placement.model import Bank, Calibration, Model

SETS = ("fraction", "dbe_kt22")
ADAPTIVE = 5
MOST_RANDOM = 30
FEWEST_LEFT = 15  # questions outside the reserve that a student must have answered

Scores = dict[int, float]


def check_figures(data: Path, seeds: int = 30) -> dict[str, list[object]]:
    """Each figure is a list over `SETS`. Every fold is scored, calibrated on the other four.

    Only fold 0 had no part in choosing the configuration, so it is also given alone.
    """
    found = []
    for name in SETS:
        bank, folds = _first_attempts(data / "tracing" / name)
        errors = [_errors(bank, folds, seeds, fold) for fold in sorted(folds)]
        found.append(
            _figures(np.vstack(errors))
            | {f"{key}_fold_0": figure for key, figure in _figures(errors[0]).items()}
            | {"check_ratio_by_fold": [round(_ratio(each), 2) for each in errors]}
        )
    return {name: [each[name] for each in found] for name in found[0]}


def _figures(errors: np.ndarray) -> dict[str, object]:
    draws = np.random.default_rng(0).integers(len(errors), size=(1000, len(errors)))
    spread = np.percentile([_ratio(errors[students]) for students in draws], [5, 95])
    count, new_course, adaptive, *at_random = errors.sum(axis=0).tolist()
    return {
        "check_ratio": round(_ratio(errors), 2),
        "check_ratio_interval": spread.round(2).tolist(),
        "check_brier": round(adaptive / count, 4),
        "check_brier_random": round(at_random[ADAPTIVE] / count, 4),
        "check_brier_unasked": round(at_random[0] / count, 4),
        "check_brier_new_course": round(new_course / count, 4),
    }


def _ratio(errors: np.ndarray) -> float:
    _, _, adaptive, *at_random = errors.sum(axis=0)
    needed = np.interp(-adaptive, -np.minimum.accumulate(at_random), range(MOST_RANDOM + 1))
    # A short test runs out of questions, and no more can be claimed than it has.
    return float(min(needed, np.argmin(at_random))) / ADAPTIVE


def _errors(bank: Bank, folds: dict[int, list[Scores]], seeds: int, fold: int) -> np.ndarray:
    """A row for each student, summed over seeds: their reserved answers; their errors after the
    adaptive questions, uncalibrated and calibrated; and after 0, 1, 2... random ones."""
    train = [scores for n, students in folds.items() if n != fold for scores in students]
    model, untrained = Model(bank, calibrate(bank, train)), Model(bank, Calibration())
    errors = np.zeros((len(folds[fold]), MOST_RANDOM + 4))
    for seed in range(seeds):
        chance = np.random.default_rng(seed)
        reserve = set(chance.permutation(list(bank.tags))[: len(bank.tags) // 4].tolist())
        # A student can be asked only what they really answered.
        rows = [n for n, s in enumerate(folds[fold]) if len(s.keys() - reserve) >= FEWEST_LEFT]
        students = [folds[fold][n] for n in rows]
        pools = [{q: s[q] for q in sorted(s.keys() - reserve)} for s in students]
        right, wrong = model.tabulate([{q: s[q] for q in s.keys() & reserve} for s in students])
        found = [(right + wrong).sum(axis=1)]
        found += [_error(each, _adaptive(each, pools), right, wrong) for each in (untrained, model)]
        orders = [chance.permutation(list(pool)).tolist() for pool in pools]
        for n in range(MOST_RANDOM + 1):
            asked = [{q: pool[q] for q in o[:n]} for pool, o in zip(pools, orders, strict=True)]
            found.append(_error(model, asked, right, wrong))
        errors[rows] += np.transpose(found)
    return errors


def _adaptive(model: Model, pools: Sequence[Scores]) -> list[Scores]:
    asked: list[Scores] = [{} for _ in pools]
    for _ in range(ADAPTIVE):
        chosen = next_questions(model, asked, pools)
        for scores, pool, question in zip(asked, pools, chosen, strict=True):
            assert question is not None
            scores[question] = pool[question]
    return asked


def _error(
    model: Model, asked: Sequence[Scores], right: np.ndarray, wrong: np.ndarray
) -> np.ndarray:
    """Each student's sum of squared errors on the reserved answers."""
    predicted = model.belief(*model.tabulate(asked)) @ model.chance.T
    return (right * (1 - predicted) ** 2 + wrong * predicted**2).sum(axis=1)


def _first_attempts(folder: Path) -> tuple[Bank, dict[int, list[Scores]]]:
    folds: dict[int, dict[str, Scores]] = defaultdict(lambda: defaultdict(dict))
    tags = {}
    with gzip.open(folder / "responses.csv.gz", "rt") as file:
        for row in csv.DictReader(file):
            question = int(row["question"])
            folds[int(row["fold"])][row["student"]].setdefault(question, float(row["correct"]))
            tags[question] = [int(skill) for skill in row["skills"].split("|")]
    skills = sorted({skill for each in tags.values() for skill in each})
    # Neither set has prerequisites.
    bank = Bank(skills, {}, dict(sorted(tags.items())))
    return bank, {number: list(students.values()) for number, students in folds.items()}
