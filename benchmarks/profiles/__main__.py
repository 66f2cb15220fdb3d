import argparse
import json
from pathlib import Path

from benchmarks.parts import DATA
from benchmarks.profiles import keys, learners, links
from foke_core.commands.files import progress

CLASSES = 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.profiles")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--fold", choices="01234", default="0", help="1 to 4 are for tuning")
    given = parser.parse_args()
    if not (given.data / "tracing").is_dir():
        parser.exit(1, f"There are no response logs in {given.data}.\n")
    similar, doubts, simulated = {}, {}, {}
    for name in learners.SETS:
        rows = learners.read_log(given.data / "tracing" / name, given.fold)
        similar[name] = learners.measure(rows, given.fold)
        if name == "dbe_kt22":
            scored = [row for row in rows if row["fold"] == given.fold]
            doubts = {size: keys.measure(scored, size) for size in (30, 100)}
        progress(f"{name}: {similar[name]}")
    first = CLASSES * int(given.fold)
    for students in (30, 100, 300):
        simulated[students] = links.measure(students, range(first, first + CLASSES))
        progress(f"{students} simulated students: {simulated[students]}")
    figures = {"similar_learners": similar, "simulated_prerequisites": simulated, "doubts": doubts}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
