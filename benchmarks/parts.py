"""Runs a benchmark's parts. Each reports as it ends, and the last line holds every figure."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from foke_core.commands.files import progress

DATA = Path("../shared/data")  # the public sets, which are not part of the repository


def run_parts(parts: Iterable[Callable[[], Mapping[str, object]]], **figures: object) -> None:
    for part in parts:
        figures |= (found := part())
        progress(json.dumps(found))
    print(json.dumps(figures))
