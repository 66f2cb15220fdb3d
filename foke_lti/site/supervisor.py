"""Runs the web server, the workers and the scheduler as children, and restarts any that dies."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from typing import Self

from django.conf import settings

from foke_core.language.chat import is_local

logger = logging.getLogger(__name__)

GRACE = 5  # seconds to finish in; a job that is cut off stays owed
CELERY = ["celery", "--quiet", "--app", "foke_lti.site.celery"]


def web_command(host: str, port: int) -> list[str]:
    # Threads, because an LMS fetches FOKE's keys while FOKE waits for its reply.
    options = ["--workers", "2", "--threads", "8", "--graceful-timeout", "3"]
    return [
        "gunicorn",
        "foke_lti.site.wsgi",
        "--bind",
        f"{host}:{port}",
        *options,
        "--log-level",
        "warning",
    ]


def worker_command(queue: str, threads: int) -> list[str]:
    options = ["--pool", "threads", "--concurrency", str(threads), "--hostname", f"{queue}@%h"]
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*CELERY, "worker", "--queues", queue, *options, *quiet]


def scheduler_command() -> list[str]:
    return [*CELERY, "beat", "--scheduler", "celery.beat:Scheduler"]


class Supervisor:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        # With how nice each is: models must not take the processor from a student's page.
        self.commands = {
            "web": (web_command(host, port), 0),
            "fast": (worker_command("fast", 6), 0),
            "slow": (worker_command("slow", 2), 5),
            "scheduler": (scheduler_command(), 0),
        }
        if settings.FOKE_LLM != "off":
            # A local model serves one caller at a time; a hosted one, many students at once.
            threads = 1 if is_local(settings.FOKE_LLM) else 8
            self.commands["llm"] = (worker_command("llm", threads), 5)
        self.children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, lambda *_: sys.exit(0))
        for name in self.commands:
            self._start(name)
        return self

    def __exit__(self, *_: object) -> None:
        for child in self.children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE
        try:
            for child in self.children.values():
                with suppress(subprocess.TimeoutExpired):
                    child.wait(max(0, deadline - time.monotonic()))
        finally:
            for child in self.children.values():
                child.kill()

    def wait_until_ready(self) -> None:
        while self.children["web"].poll() is None:
            with suppress(OSError):
                connection = HTTPConnection(self.host, self.port, timeout=30)
                connection.request("GET", "/healthz", headers={"Host": "localhost"})
                if connection.getresponse().status == 200:
                    return
            time.sleep(0.2)
        sys.exit("The web server did not start. The cause is above.")

    def keep_running(self) -> None:
        while True:
            time.sleep(2)
            for name, child in self.children.items():
                if child.poll() is not None:
                    logger.warning("The %s process ended (%s); restarting.", name, child.returncode)
                    self._start(name)

    def _start(self, name: str) -> None:
        command, niceness = self.commands[name]
        # Spinning OpenMP threads would starve the other processes on a small machine.
        defaults = {"OMP_WAIT_POLICY": "PASSIVE", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        self.children[name] = subprocess.Popen(
            ["nice", "-n", str(niceness), sys.executable, "-m", *command],
            env={**defaults, **os.environ},
        )
