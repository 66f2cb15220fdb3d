"""Runs the web server, the workers and the scheduler as children, and restarts any that dies."""

import logging
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from typing import Self

from foke_lti.site.limits import QUEUES, needed_roles
from foke_lti.site.processes import command

logger = logging.getLogger(__name__)

GRACE = 5  # seconds to finish in; a job that is cut off stays owed


class Supervisor:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.commands = {"web": command("web", "--host", host, "--port", str(port))}
        for role in needed_roles():
            self.commands[role] = command("worker", role) if role in QUEUES else command(role)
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
        self.children[name] = subprocess.Popen(self.commands[name])
