import argparse
import json
import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.parts import DATA


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.map")
    parser.add_argument("--data", type=Path, default=DATA)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="foke_lti.site.settings", FOKE_DATA_DIR=folder)
        os.environ.update(
            DATABASE_URL="", REDIS_URL="", FOKE_URL="http://127.0.0.1", FOKE_LLM="off"
        )
        django.setup()
        call_command("migrate", verbosity=0)
        from benchmarks.map import large  # models load only once Django is set up

        course = large.fill(data)
        figures = large.time_jobs(course) | large.time_pages(course)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
