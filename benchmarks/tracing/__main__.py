import argparse
from pathlib import Path

import torch
from threadpoolctl import threadpool_limits

from benchmarks.parts import DATA, run_parts
from benchmarks.tracing import accuracy, outside, speed
from benchmarks.tracing.data import SETS

TIMED = ("statics2011", "dbe_kt22")  # the large sets among those that AKT was measured on


def main() -> None:
    parts = {
        "classroom": lambda: accuracy.classroom(folders),
        "full": lambda: accuracy.full(folders),
        "graphs": lambda: accuracy.graphs(folders),
        "ablations": lambda: accuracy.ablations(folders),
        "cold": lambda: outside.new_questions(data / "dbe_kt22", given.splits),
        "exam": lambda: outside.exam(data / "forget_se"),
        "leak": lambda: outside.coin_flips(data / "spanish"),
        "speed": lambda: speed.speed([data / name for name in given.sets or TIMED]),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tracing")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--sets", nargs="+", choices=SETS)
    parser.add_argument("--splits", type=int, default=20, help="of questions, for `cold`")
    given: argparse.Namespace = parser.parse_args()
    data: Path = given.data / "tracing"
    if not data.is_dir():
        parser.exit(1, f"There are no logs in {data}.\n")
    folders: list[Path] = [data / name for name in given.sets or SETS]
    torch.set_num_threads(1)
    threadpool_limits(1)
    run_parts((parts[name] for name in given.only), sets=[folder.name for folder in folders])


if __name__ == "__main__":
    main()
