import argparse
from collections.abc import Callable, Mapping
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.parts import DATA, run_parts
from benchmarks.planning import check, sequencing, support


def main() -> None:
    parts: dict[str, Callable[[], Mapping[str, object]]] = {
        "reference": lambda: sequencing.reference(given.data, seeds),
        "support": lambda: support.sharing(seeds),
        "check": lambda: check.check_figures(given.data, len(seeds)),
        "generated": lambda: sequencing.generated(seeds[::5]),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.planning")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=0, help="develop on seeds from 1000")
    given: argparse.Namespace = parser.parse_args()
    if {"reference", "check"} & set(given.only) and not (given.data / "sequencing").is_dir():
        parser.exit(1, f"There is no sequencing data in {given.data}.\n")
    if given.seeds < 1 or given.first_seed < 0:
        parser.error("--seeds must be at least 1, and --first-seed at least 0")
    seeds: range = range(given.first_seed, given.first_seed + given.seeds)
    # The arrays are small, so more threads would only wait for each other.
    with threadpool_limits(1):
        run_parts(parts[name] for name in given.only)


if __name__ == "__main__":
    main()
