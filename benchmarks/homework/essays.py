"""Agreement with the raters of ELLIPSE and ASAP."""

import json
import re
from collections import defaultdict

import numpy as np

from benchmarks.homework.marking import Row, Setting, draw

SMALLEST_GROUP = 20
ASAP_OVERALL = {
    1: (2, 12),
    2: (1, 6),
    3: (0, 3),
    4: (0, 3),
    5: (0, 4),
    6: (0, 4),
    7: (0, 30),
    8: (0, 60),
}


def qwk(given: np.ndarray, true: np.ndarray) -> float:
    """Quadratic weighted kappa, in the form that it takes on an evenly spaced scale."""
    chance = given.var() + true.var() + (given.mean() - true.mean()) ** 2
    return float(1 - np.mean((given - true) ** 2) / chance)


def ellipse_set(setting: Setting, size: int) -> tuple[list[Row], list[Row]]:
    """An assignment for each of the prompts, all with the raters' rubric."""
    rubric = json.loads((setting.data / "essays/ellipse/rubric.json").read_bytes())
    rows = setting.half("essays/ellipse/essays.jsonl.gz")[:size]
    tasks = [
        {"id": prompt, "kind": "essay", "prompt": prompt, "rubric": rubric, "step": 0.5}
        for prompt in sorted({row["prompt"] for row in rows})
    ]
    return tasks, [row | {"assignment": row["prompt"]} for row in rows]


def asap_set(setting: Setting, number: int, size: int) -> tuple[list[Row], list[Row]]:
    """The traits' rubrics are not published, so a trait runs over the scores that it has."""
    page = (setting.data / f"essays/asap/set{number}-prompt-and-rubric.md").read_text()
    [prompt] = re.findall(r"#### (?:Source Essay|Prompt)(.*?)#### Rubric", page, re.DOTALL)
    rows = setting.half(f"essays/asap/set{number}.jsonl.gz")
    ranges = {
        t: [f(row["scores"][t] for row in rows) for f in (min, max)] for t in rows[0]["scores"]
    }
    ranges["overall"] = list(ASAP_OVERALL[number])
    rubric = {trait: dict.fromkeys(map(str, ends), "") for trait, ends in ranges.items()}
    task = {"id": number, "kind": "essay", "prompt": prompt, "rubric": rubric, "step": 1}
    return [task], [row | {"assignment": number} for row in rows[:size]]


class Draws:
    """Every suggestion of every draw. Where FOKE gives none, the marked work's mean stands in."""

    def __init__(self, setting: Setting, tasks: list[Row], rows: list[Row], count: int) -> None:
        self.traits, self.withheld = list(rows[0]["scores"]), 0
        self.draws: list[list[Row]] = []
        for seed in range(setting.draws):
            marked, rest = draw(rows, count, seed)
            lines = setting.mark(tasks, rest, marked)
            usual = {t: np.mean([row["scores"][t] for row in marked]) for t in self.traits}
            self.withheld += sum(not line["scores"] for line in lines)
            self.draws.append(
                [
                    row
                    | {"given": usual | line["scores"], "doubt": line["doubt"]}
                    | {"shown": bool(line["scores"]) and not line["unproven"]}
                    for row, line in zip(rest, lines, strict=True)
                ]
            )

    def qwk(self, trait: str = "overall", group: str | None = None) -> float:
        return round(float(np.mean([qwk(*pair) for pair in self.marks(trait, group)])), 3)

    @property
    def shown(self) -> float:
        """The share of the suggestions that the site would put before the teacher."""
        return round(float(np.mean([row["shown"] for rows in self.draws for row in rows])), 2)

    def marks(self, trait: str, group: str | None) -> list[tuple[np.ndarray, np.ndarray]]:
        chosen = [
            [r for r in rows if not group or group in r["writer"].values()] for rows in self.draws
        ]
        return [
            (
                np.array([r["given"][trait] for r in rows]),
                np.array([r["scores"][trait] for r in rows]),
            )
            for rows in chosen
        ]


def ellipse(setting: Setting, size: int) -> dict[str, object]:
    tasks, rows = ellipse_set(setting, size)
    found, groups = Draws(setting, tasks, rows, 20), defaultdict[str, int](int)
    for row in rows:
        for group in row["writer"].values():
            groups[group] += 1
    by_group = {
        group: {
            "essays": count,
            "qwk": found.qwk(group=group),
            "bias": round(
                float(np.mean([np.mean(a - b) for a, b in found.marks("overall", group)])), 2
            ),
        }
        for group, count in sorted(groups.items(), key=str)
        if group and count >= SMALLEST_GROUP
    }
    every = [row for one in found.draws for row in one]
    return {
        "ellipse_qwk": found.qwk(),
        "ellipse_qwk_from_5": Draws(setting, tasks, rows, 5).qwk(),
        "ellipse_by_trait": {trait: found.qwk(trait) for trait in found.traits},
        "ellipse_by_group": by_group,
        "ellipse_withheld": round(found.withheld / len(every), 4),
        "ellipse_shown_from_8_and_20": [Draws(setting, tasks, rows, 8).shown, found.shown],
        "ellipse_error_by_doubt": error_by_doubt(every),
    }


def asap(setting: Setting, size: int, sets: list[int]) -> dict[str, object]:
    found = [Draws(setting, *asap_set(setting, number, size), 30) for number in sets]
    traits = [np.mean([one.qwk(t) for t in one.traits if t != "overall"]) for one in found]
    suggestions = sum(len(rows) for one in found for rows in one.draws)
    return {
        "asap_qwk": round(float(np.mean([one.qwk() for one in found])), 3),
        "asap_by_set": [one.qwk() for one in found],
        "asap_traits_qwk": round(float(np.mean(traits)), 3),
        "asap_shown": round(float(np.mean([one.shown for one in found])), 2),
        "asap_withheld": round(sum(one.withheld for one in found) / suggestions, 4),
    }


def error_by_doubt(rows: list[Row]) -> list[float]:
    """The mean error in each third of the work, from the least doubted to the most."""
    ordered = sorted(rows, key=lambda row: row["doubt"])
    errors = [abs(row["given"]["overall"] - row["scores"]["overall"]) for row in ordered]
    return [round(float(third.mean()), 2) for third in np.array_split(errors, 3)]
