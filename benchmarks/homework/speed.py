"""The time to give marks and feedback to a class of 120, from starting the command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.homework.answers import mohler_set
from benchmarks.homework.essays import ellipse_set
from benchmarks.homework.marking import Row, Setting
from benchmarks.homework.programs import refactory_set
from foke_core.commands.files import write_rows

CLASS = 120


def class_of_120(setting: Setting, sample: int) -> dict[str, object]:
    prompts, essays = ellipse_set(setting, max(sample, CLASS))
    questions, answers = mohler_set(setting)
    tasks, programs = refactory_set(setting)
    distinct = list({row["text"]: row for row in programs}.values())
    classes = {
        "essays": (prompts, essays[-CLASS:]),
        "short_answers": (questions, [row for rows in answers for row in rows][:CLASS]),
        "programs": (tasks, distinct[:CLASS]),
    }
    return {f"class_of_120_{name}": _timed(setting, *one) for name, one in classes.items()}


def _timed(setting: Setting, tasks: list[Row], rows: list[Row]) -> dict[str, float]:
    """The readings start from nothing, and are then left for the other parts to use."""
    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in ("A", "S", "K", "M", "cache")}
        write_rows(paths["A"], tasks)
        write_rows(paths["S"], rows)
        write_rows(paths["K"], rows[:20])
        command = [Path(sys.executable).with_name("foke"), "mark", paths["A"], paths["S"]]
        command += ["--out", paths["M"], "--cache", paths["cache"]]
        command += ["--marked", paths["K"]] if "scores" in rows[0] else []
        started, used = time.monotonic(), sum(os.times()[2:4])
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        seconds, cpu = time.monotonic() - started, sum(os.times()[2:4]) - used
        setting.cache.mkdir(parents=True, exist_ok=True)
        for path in paths["cache"].glob("*"):
            (setting.cache / path.name).write_bytes(path.read_bytes())
    return {"seconds": round(seconds), "cpu_seconds": round(cpu)}
