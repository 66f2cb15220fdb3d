import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.homework import answers, essays, padding, programs, speed
from benchmarks.homework.marking import Setting
from benchmarks.parts import DATA, run_parts


def main() -> None:
    parts = {
        "speed": lambda: speed.class_of_120(setting, given.ellipse),
        "ellipse": lambda: essays.ellipse(setting, given.ellipse),
        "asap": lambda: essays.asap(setting, given.asap, given.sets),
        "mohler": lambda: answers.mohler(setting),
        "refactory": lambda: programs.refactory(setting, given.programs),
        "padding": lambda: padding.padding(setting, (given.ellipse, given.asap), given.padded),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.homework")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    parser.add_argument("--ellipse", type=int, default=190, help="essays")
    parser.add_argument("--asap", type=int, default=50, help="essays in each set")
    sets = list(essays.ASAP_OVERALL)
    parser.add_argument("--sets", type=int, nargs="+", choices=sets, default=sets, help="of ASAP")
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--padded", type=int, default=3, help="essays for each kind of padding")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--cache", type=Path, help="keeps readings for a next run")
    given: argparse.Namespace = parser.parse_args()
    if not (given.data / "essays").is_dir():
        parser.exit(1, f"There is no labelled data in {given.data}.\n")
    os.environ["FOKE_LLM"] = "off"
    with TemporaryDirectory() as scratch:
        setting: Setting = Setting(
            given.data, given.cache or Path(scratch), given.tuning, given.draws
        )
        run_parts(parts[name] for name in given.only)


if __name__ == "__main__":
    main()
