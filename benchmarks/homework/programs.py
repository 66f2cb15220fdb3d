"""Test verdicts against those recorded for Refactory's programs."""

import json

from benchmarks.homework.marking import Row, Setting


def refactory_set(setting: Setting) -> tuple[list[Row], list[Row]]:
    tasks = json.loads((setting.data / "code/refactory/tasks.json").read_bytes())
    rows = setting.half("code/refactory/submissions.jsonl.gz", "code")
    return (
        [task | {"kind": "code", "prompt": task["description"]} for task in tasks],
        [row | {"assignment": row["task"], "text": row["code"]} for row in rows],
    )


def refactory(setting: Setting, size: int) -> dict[str, object]:
    tasks, rows = refactory_set(setting)
    rows = rows[:size]
    pairs = list(zip(rows, setting.mark(tasks, rows, []), strict=True))
    same = sum(
        a == b for r, line in pairs for a, b in zip(r["results"], line["results"], strict=False)
    )
    total = sum(len(row["results"]) for row in rows)
    failing = [line["notes"].values() for _, line in pairs if set(line["results"]) != {"pass"}]
    lined = sum(any(note["line"] for notes in steps for note in notes) for steps in failing)
    return {
        "refactory_verdicts": round(same / total, 5),
        "refactory_programs_tests_misses": [len(rows), total, total - same],
        "refactory_failures_with_a_line": round(lined / len(failing), 3),
    }
