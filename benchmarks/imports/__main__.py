import argparse
import json
import sys

from benchmarks.site import throwaway_site
from tests.support import services


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.imports")
    parser.add_argument("--data", help="not used: this benchmark makes its own files")
    parser.add_argument("--only", choices=["uploads", "sync"], help="run one of its two parts")
    only = parser.parse_args().only
    if not services.postgres_folder():
        parser.exit(1, "This benchmark needs PostgreSQL's server programs.\n")
    with throwaway_site():
        from benchmarks.imports import sync, uploads  # models load only once Django is set up

        figures: dict[str, object] = {}
        if only != "sync":
            figures |= uploads.measure()
            print(json.dumps(figures), file=sys.stderr)
        if only != "uploads":
            figures |= sync.measure()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
