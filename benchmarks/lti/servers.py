"""A FOKE of the benchmark's own: PostgreSQL, Redis and gunicorn on free loopback ports."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.site import throwaway_site
from foke_lti.site.processes import command
from tests.support import services


@contextmanager
def process(*arguments: str, **variables: str) -> Iterator[None]:
    """Runs a `foke` command, then kills it and its children without warning."""
    with Path(os.environ["FOKE_DATA_DIR"], "log").open("a") as log:
        child = subprocess.Popen(
            command(*arguments),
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
    with process("web", "--port", str(port), application, **variables):
        services.wait_for(lambda: services.listening(port), what=application)
        yield


@contextmanager
def served_site() -> Iterator[None]:
    port = services.free_port()
    with services.redis(services.free_port()) as redis, throwaway_site(port=port, redis_url=redis):
        try:
            with web_server(port, "foke_lti.site.wsgi"):
                yield
        finally:
            log = Path(os.environ["FOKE_DATA_DIR"], "log").read_text()
            if "Traceback" in log:
                print(log[log.index("Traceback") :][:10_000], file=sys.stderr)
