"""A FOKE of the benchmark's own: PostgreSQL, Redis and gunicorn on free loopback ports."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.site import throwaway_site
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
