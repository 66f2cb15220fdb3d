"""The questions, and running `foke ask` on them."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.content.data import ALGEBRA, STATISTICS, Row, is_tuning
from foke_core.commands.files import write_rows
from foke_core.commands.main import main

GAPMINDER = "python-gapminder"
COURSES = [ALGEBRA, STATISTICS, GAPMINDER]


def held_out(data: Path, course: str) -> list[Row]:
    lines = (data / "courses" / course / "qa.jsonl").read_text().splitlines()
    return [row for row in map(json.loads, lines) if not is_tuning(row["id"])]


def run_ask(folder: Path, rows: Sequence[Row], llm: str, graded: Sequence[Row] = ()) -> list[Row]:
    with TemporaryDirectory() as name, patch.dict(os.environ, FOKE_LLM=llm):
        asked, work, out = (Path(name, file) for file in ("q.jsonl", "w.jsonl", "a.jsonl"))
        fields = ("id", "question", "conversation")
        write_rows(asked, ({key: row[key] for key in fields if key in row} for row in rows))
        write_rows(work, graded)
        options = ["--graded", work] if graded else []
        main("ask", [str(part) for part in (folder, asked, "--out", out, "--drafts", *options)])
        return [json.loads(line) for line in out.read_text().splitlines()]
