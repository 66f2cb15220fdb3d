import argparse
import json
from collections.abc import Callable
from typing import Any

from benchmarks.lti.servers import served_site
from tests.support import services


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lti")
    parser.add_argument("--data", help="not used: this benchmark makes its own courses")
    parser.add_argument("--only", choices=["launches", "grades", "control"])
    parser.add_argument("--students", type=int, default=125, help="a class; each gets 80 grades")
    options = parser.parse_args()
    if {"PostgreSQL", "Redis"} & set(services.missing()):
        parser.exit(1, "This benchmark needs the server programs of PostgreSQL and Redis.\n")
    figures: dict[str, Any] = {}
    with served_site():
        from benchmarks.lti import grades, launches  # models load only once Django is set up

        parts: dict[str, Callable[[], dict[str, Any]]] = {
            "launches": launches.measure,
            "grades": lambda: grades.measure(options.students),
            "control": grades.measure_control,
        }
        for name, measure in parts.items():
            if options.only in (None, name):
                figures |= measure()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
