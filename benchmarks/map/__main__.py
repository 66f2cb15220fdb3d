import argparse
import json
from pathlib import Path

from benchmarks.imports.__main__ import throwaway_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.map")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    with throwaway_site():
        from benchmarks.map import large  # models load only once Django is set up

        course = large.fill(data)
        figures = large.time_jobs(course) | large.time_pages(course)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
