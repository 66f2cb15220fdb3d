"""The labelled data, the half of it that settings may be tuned on, and running `foke tag`."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from foke_core.commands.files import read_text, write_rows
from foke_core.commands.main import main

Row = dict[str, Any]
ALGEBRA, STATISTICS = "elementary-algebra", "introductory-statistics"
BANKS = {"algebra": ALGEBRA, "statistics": STATISTICS, "elearning": "elearning"}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_tuning(key: str) -> bool:
    return int(_digest(f"half {key}"), 16) % 2 == 0


def labelled(data: Path, name: str) -> list[Row]:
    """A bank in a fixed random order. Its own ids and order would give the lessons away."""
    [path] = (data / "kc" / name).glob("questions.jsonl*")
    rows = [
        {field: row[field] for field in ("text", "choices", "answer", "skills")}
        | {"id": _digest(row["id"])[:12]}
        for row in map(json.loads, read_text(path).strip().split("\n"))
    ]
    return sorted(rows, key=lambda row: row["id"])


def lessons(data: Path, name: str) -> Path:
    return data / "courses" / name / "lessons"


def run_tag(rows: list[Row], *options: object, examples: Sequence[Row] = ()) -> list[Row]:
    """What `foke tag` writes for the questions, given without their labels."""
    with TemporaryDirectory() as name:
        asked, known, out = (Path(name, file) for file in ("q.jsonl", "e.jsonl", "t.jsonl"))
        write_rows(asked, ({k: v for k, v in row.items() if k != "skills"} for row in rows))
        if examples:
            write_rows(known, examples)
            options += ("--examples", known)
        main("tag", [str(part) for part in (asked, "--out", out, *options)])
        return [json.loads(line) for line in out.read_text().splitlines()]


def course_options(data: Path, name: str) -> list[object]:
    options: list[object] = ["--concepts", data / "kc" / name / "skills.json"]
    return options + ["--lessons", lessons(data, name)] * lessons(data, name).is_dir()


def share(hits: Sequence[bool]) -> float | None:
    return round(sum(hits) / len(hits), 3) if hits else None
