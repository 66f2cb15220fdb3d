"""A FOKE of the benchmark's own: PostgreSQL, Redis and gunicorn on free loopback ports."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connections

from foke_lti.site.supervisor import web_command
from tests.support import services


@contextmanager
def process(command: list[str], **variables: str) -> Iterator[None]:
    """Runs a Python module, then kills it and its children without warning."""
    with Path(os.environ["FOKE_DATA_DIR"], "log").open("a") as log:
        child = subprocess.Popen(
            [sys.executable, "-m", *command],
            env=os.environ | variables,
            stdout=log,
            stderr=log,
            process_group=0,
        )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


@contextmanager
def web_server(port: int, application: str, **variables: str) -> Iterator[None]:
    """With the options that `foke serve` gives gunicorn."""
    command = web_command("127.0.0.1", port)
    command[command.index("foke_lti.site.wsgi")] = application
    with process(command, **variables):
        services.wait_for(lambda: services.listening(port), what=application)
        yield


@contextmanager
def throwaway_site() -> Iterator[None]:
    # So that being stopped also stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    port = services.free_port()
    with (
        tempfile.TemporaryDirectory() as folder,
        services.postgres(services.free_port()) as database,
        services.redis(services.free_port()) as redis,
    ):
        os.environ.update(
            DJANGO_SETTINGS_MODULE="foke_lti.site.settings",
            DATABASE_URL=f"{database}/postgres",
            REDIS_URL=redis,
            FOKE_DATA_DIR=folder,
            FOKE_URL=f"http://127.0.0.1:{port}",
            FOKE_SANDBOX="1",
            FOKE_LLM="off",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        try:
            with web_server(port, "foke_lti.site.wsgi"):
                yield
        finally:
            connections.close_all()
            log = Path(folder, "log").read_text()
            if "Traceback" in log:
                print(log[log.index("Traceback") :][:10_000], file=sys.stderr)
