"""The logs, their splits, the peers' figures, and running `foke trace`."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from foke_core.commands.files import read_text
from foke_core.commands.main import main
from foke_core.tracing.measures import auc, calibration_error, losses

Row = dict[str, str]
SETS = ("statics2011", "algebra2005", "spanish", "dbe_kt22", "forget_se", "fraction")


def read(path: Path) -> list[Row]:
    return list(csv.DictReader(io.StringIO(read_text(path))))


@contextmanager
def written(rows: Sequence[Row]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        yield path


@cache
def split(folder: Path) -> tuple[list[Row], list[Row]]:
    """Folds 1 to 4, and fold 0."""
    rows = read(folder / "responses.csv.gz")
    return [row for row in rows if row["fold"] != "0"], [row for row in rows if row["fold"] == "0"]


def classes(folder: Path) -> list[list[Row]]:
    """The training rows of each class of 30; none if the set has no more students than that."""
    members = defaultdict(set)
    for path in folder.glob("classroom.csv"):
        for row in read(path):
            members[row["seed"]].add(row["student"])
    return [[row for row in split(folder)[0] if row["student"] in own] for own in members.values()]


def text_options(folder: Path) -> list[object]:
    return [part for path in folder.glob("questions.csv") for part in ("--questions", path)]


def run_trace(train: Sequence[Row], test: Sequence[Row], *options: object) -> np.ndarray:
    with written(train) as taught, written(test) as asked:
        out = asked.with_name("p.csv")
        main("trace", [str(part) for part in (taught, asked, "--out", out, *options)])
        return np.array([float(row["p"]) for row in read(out)])


def outcomes(rows: Sequence[Row]) -> np.ndarray:
    return np.array([float(row["correct"]) for row in rows])


def scored(train: Sequence[Row], test: Sequence[Row], *options: object) -> np.ndarray:
    """AUC, log loss and ECE."""
    right, chances = outcomes(test), run_trace(train, test, *options)
    loss = losses(right, chances).mean()
    return np.array([auc(right, chances), loss, calibration_error(right, chances)])


def best_peer(folder: Path, regime: str, among: Sequence[str] = ()) -> float:
    """The highest AUC of any peer, each averaged over its runs."""
    runs = defaultdict(list)
    for row in read(folder.parent / "peers.csv"):
        if (row["dataset"], row["regime"]) == (folder.name, regime):
            runs[row["model"]].append(float(row["auc"]))
    return max(float(np.mean(own)) for name, own in runs.items() if not among or name in among)


def rounded(values: object) -> object:
    return np.round(np.array(values, float), 4).tolist()
