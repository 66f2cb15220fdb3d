"""Prerequisites between lessons, against those that the courses' authors list."""

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.content.data import ALGEBRA, Row, lessons
from foke_core.commands.main import main

Links = set[tuple[str, str]]


def prerequisites(data: Path) -> Row:
    held_out, whole = [], []
    for name in (ALGEBRA, "python-exercism"):
        listed, found = _listed(data, name), _found(lessons(data, name))
        targets = sorted({after for _, after in listed})
        held_out.append(_f1(listed, found, targets[1::2]))
        whole.append(_f1(listed, found, targets))
    return {"prerequisite_f1": held_out, "prerequisite_f1_both_halves": whole}


def _listed(data: Path, name: str) -> Links:
    outline = json.loads((data / "courses" / name / "outline.json").read_text())
    files = {row.get("section") or row["concept"]: Path(row["file"]).name for row in outline}
    rows = csv.DictReader((data / "prerequisites" / name / "edges.csv").read_text().splitlines())
    return {(files[row["prerequisite"]], files[row["concept"]]) for row in rows}


def _found(folder: Path) -> Links:
    with TemporaryDirectory() as name:
        out = Path(name, "forest.json")
        main("forest", [str(folder), "--out", str(out)])
        links = json.loads(out.read_text())["lesson_prerequisites"]
    return {(link["before"], link["after"]) for link in links}


def _f1(listed: Links, found: Links, targets: list[str]) -> float:
    listed, found = ({link for link in links if link[1] in targets} for links in (listed, found))
    return round(2 * len(listed & found) / (len(listed) + len(found)), 3)
