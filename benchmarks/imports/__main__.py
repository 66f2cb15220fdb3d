import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import connections

from tests.support import services


@contextmanager
def throwaway_site() -> Iterator[None]:
    port = services.free_port()
    with tempfile.TemporaryDirectory() as folder, services.postgres(port) as server:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="foke_lti.site.settings",
            DATABASE_URL=f"{server}/postgres",
            FOKE_DATA_DIR=folder,
            FOKE_URL="http://127.0.0.1:8000",
            FOKE_LLM="off",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield
        connections.close_all()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.imports")
    parser.add_argument("--data", help="not used: this benchmark makes its own files")
    parser.parse_args()
    if not services.postgres_folder():
        parser.exit(1, "This benchmark needs PostgreSQL's server programs.\n")
    with throwaway_site():
        from benchmarks.imports import uploads  # models load only once Django is set up

        figures = uploads.measure()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
