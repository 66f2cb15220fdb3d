"""Agreement with the graders of Mohler's short answers, and how well groups hold together."""

from collections import defaultdict
from typing import Any

import numpy as np

from benchmarks.homework.essays import error_by_doubt
from benchmarks.homework.marking import Row, Setting, draw


def mohler_set(setting: Setting) -> tuple[list[Row], list[list[Row]]]:
    """The questions, and the answers to each."""
    answers = defaultdict(list)
    for row in setting.half("short-answers/mohler/answers.jsonl.gz", "question_id"):
        known = {"assignment": row["question_id"], "scores": {"overall": row["score"]}}
        answers[row["question_id"]].append(row | known | {"text": row["answer"]})
    tasks = [
        {"id": key, "kind": "short-answer", "points": 5}
        | {"prompt": rows[0]["question"], "references": rows[0]["references"]}
        for key, rows in answers.items()
    ]
    return tasks, list(answers.values())


def mohler(setting: Setting) -> dict[str, object]:
    tasks, answers = mohler_set(setting)
    pooled, alone, every = [], [], []
    for seed in range(setting.draws):
        parts = [draw(rows, 5, 1000 * seed + at) for at, rows in enumerate(answers)]
        marked, rest = ([row for part in side for row in part] for side in zip(*parts, strict=True))
        lines = setting.mark(tasks, rest, marked)
        pooled.append(_pearson(rest, lines))
        singly = (setting.mark([task], b, a) for task, (a, b) in zip(tasks, parts, strict=True))
        alone.append(_pearson(rest, [line for one in singly for line in one]))
        every += [
            row | line | {"given": line["scores"], "scores": row["scores"]}
            for row, line in zip(rest, lines, strict=True)
        ]
    groups, questions = defaultdict(list), defaultdict(list)
    for row in every[: len(rest)]:
        groups[row["assignment"], row["group"]].append(row["score"])
        questions[row["assignment"]].append(row["score"])
    return {
        "mohler_r": round(float(np.mean(pooled)), 3),
        "mohler_r_each_question_alone": round(float(np.mean(alone)), 3),
        "mohler_error_by_doubt": error_by_doubt(every),
        "mohler_groups_per_answer": round(len(groups) / len(rest), 2),
        "mohler_gap_in_group_and_question": [_gap(groups), _gap(questions)],
    }


def _pearson(rows: list[Row], lines: list[Row]) -> float:
    given = [line["scores"]["overall"] for line in lines]
    return float(np.corrcoef(given, [row["score"] for row in rows])[0, 1])


def _gap(groups: dict[Any, list[float]]) -> float:
    """The mean difference between the marks of two answers in one group."""
    gaps = [abs(a - b) for marks in groups.values() for n, a in enumerate(marks) for b in marks[:n]]
    return round(float(np.mean(gaps)), 2)
