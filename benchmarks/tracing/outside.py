"""Checks beyond the next answer: new questions, a later exam, and labels that mean nothing."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.tracing.accuracy import GRAPHS, Figures
from benchmarks.tracing.data import outcomes, read, rounded, run_trace, scored, split, written
from foke_core.commands.files import progress
from foke_core.tracing.mastery import final_mastery
from foke_core.tracing.measures import auc

DRAWS = 1000


def new_questions(folder: Path, splits: int) -> Figures:
    """A fifth of the questions leave the training log, and only they are scored.

    The teacher's ratings of difficulty are withheld, since they are not text.
    """
    (train, test), bank = split(folder), read(folder / "questions.csv")
    keys, found = sorted({row["question"] for row in train}), []
    unrated = [{key: cell for key, cell in row.items() if key != "difficulty"} for row in bank]
    with written(unrated) as text:
        for seed in range(splits):
            new = set(np.random.default_rng(seed // 5).permutation(keys)[seed % 5 :: 5])
            kept = [row for row in train if row["question"] not in new]
            asked = np.array([row["question"] in new for row in test])
            given = ((), ("--questions", text))
            found.append(
                [auc(outcomes(test)[asked], run_trace(kept, test, *one)[asked]) for one in given]
            )
            progress(
                f"Split {seed + 1}: {found[-1][0]:.4f} from tags, {found[-1][1]:.4f} with text."
            )
    tags, worded = np.array(found).T
    return {
        "cold_auc": rounded([tags.mean(), worded.mean()]),
        "cold_gain": rounded((worded - tags).mean()),
        "cold_gain_spread": rounded((worded - tags).std()),
    }


def exam(folder: Path) -> Figures:
    """Mastery, then percent correct, then mean partial credit, against the final exam."""
    rows = read(folder / "responses.csv.gz")
    mastery = final_mastery(
        (
            r["student"],
            r["question"],
            r["skills"].split("|"),
            float(r["score"]),
            int(r["timestamp"]),
        )
        for r in rows
    )
    results = [row for row in read(folder / "exam.csv") if row["student"] in mastery]
    skills = [row["skill"] for row in read(folder / "skills.csv")]
    passed = np.array([[float(row[f"skill_{skill}"]) for skill in skills] for row in results])
    marks = np.array([float(row["overall"]) for row in results])
    by_skill, overall = np.full((3, *passed.shape), np.nan), np.zeros((3, len(results)))
    for place, result in enumerate(results):
        own = [row for row in rows if row["student"] == result["student"]]
        known = mastery[result["student"]]
        overall[:, place] = [float(np.mean(list(known.values()))), *_shares(own)]
        for column, skill in enumerate(skills):
            if related := [row for row in own if skill in row["skills"].split("|")]:
                by_skill[:, place, column] = known[skill], *_shares(related)

    def measured(students: np.ndarray) -> list[list[float]]:
        met = ~np.isnan(by_skill[0, students])
        return [
            [auc(passed[students][met], one[students][met]) for one in by_skill],
            [np.corrcoef(marks[students], one[students])[0, 1] for one in overall],
        ]

    aucs, correlations = measured(np.arange(len(results)))
    draws = np.random.default_rng(0).integers(len(results), size=(DRAWS, len(results)))
    resampled = np.array([measured(students) for students in draws])
    return {
        "exam_students": len(results),
        "exam_skill_auc": rounded(aucs),
        "exam_overall_r": rounded(correlations),
        "exam_gap_errors": rounded((resampled[..., 0] - resampled[..., 1]).std(axis=0)),
    }


def coin_flips(folder: Path) -> Figures:
    """With no leak, `auto`, `gaskt` and `gtrkt` all score 0.5."""
    chance = np.random.default_rng(0)
    train, test = (
        [row | dict.fromkeys(["correct", "score"], str(chance.integers(2))) for row in rows]
        for rows in split(folder)
    )
    aucs = [scored(train, test, "--model", model)[0] for model in ("auto", *GRAPHS)]
    return {"coin_flip_auc": rounded(aucs)}


def _shares(rows: Sequence[dict[str, str]]) -> list[float]:
    return [float(np.mean([float(row[name]) for row in rows])) for name in ("correct", "score")]
