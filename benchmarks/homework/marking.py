"""Drives `foke mark` on files, and splits the data into the tuning half and the reported one."""

import io
import json
import random
import zlib
from contextlib import redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from foke_core.commands.files import read_text, write_rows
from foke_core.commands.main import main as command

Row = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    data: Path
    cache: Path
    tuning: bool
    draws: int

    def half(self, name: str, key: str = "id") -> list[Row]:
        """In a fixed random order. Rows with the same `key` fall in the same half."""
        rows = [json.loads(line) for line in read_text(self.data / name).split("\n") if line]
        rows = [row for row in rows if zlib.crc32(str(row[key]).encode()) % 2 != self.tuning]
        random.Random(0).shuffle(rows)
        return rows

    def mark(self, assignments: list[Row], work: list[Row], marked: list[Row]) -> list[Row]:
        """A line for each piece of `work`, of which the command sees only the text."""
        with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
            tasks, given, known, out = (Path(folder, name) for name in "ASKM")
            write_rows(tasks, assignments)
            bare = [
                {"id": n, "assignment": r["assignment"], "text": r["text"]}
                for n, r in enumerate(work)
            ]
            write_rows(given, bare)
            write_rows(known, marked)
            options = ["--cache", self.cache, *(["--marked", known] if marked else [])]
            command("mark", list(map(str, [tasks, given, "--out", out, *options])))
            return [json.loads(line) for line in out.read_text().splitlines()]


def draw(rows: list[Row], count: int, seed: int) -> tuple[list[Row], list[Row]]:
    """The marked work, and the rest."""
    shuffled = random.Random(seed).sample(rows, len(rows))
    return shuffled[:count], shuffled[count:]
