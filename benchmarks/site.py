"""A FOKE database of the benchmark's own, in a PostgreSQL on a free loopback port."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import connections

from tests.support import services


@contextmanager
def throwaway_site(*, port: int = 8000, redis_url: str = "") -> Iterator[None]:
    with (
        services.postgres(services.free_port()) as server,
        site_on(f"{server}/postgres", port=port, redis_url=redis_url),
    ):
        yield


@contextmanager
def site_on(database_url: str, *, port: int = 8000, redis_url: str = "") -> Iterator[None]:
    """Sets Django up in this process, and for the `foke` commands that it starts."""
    # So that being stopped also stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="foke_lti.site.settings",
            DATABASE_URL=database_url,
            REDIS_URL=redis_url,
            FOKE_DATA_DIR=folder,
            FOKE_URL=f"http://127.0.0.1:{port}",
            FOKE_LLM="off",
            FOKE_SANDBOX="1",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        try:
            yield
        finally:
            connections.close_all()
