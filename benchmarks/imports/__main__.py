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
            FOKE_SANDBOX="1",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield
        connections.close_all()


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
        if only != "uploads":
            figures |= sync.measure()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
