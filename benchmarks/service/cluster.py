"""FOKE's processes, started by the commands and with the defaults that a deployment uses."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from foke_lti.site.limits import NICENESS
from foke_lti.site.processes import command
from tests.support import services


class Cluster:
    """Serves the site that the environment names, as `benchmarks.site.site_on` sets it."""

    def __init__(self, **more: list[str]) -> None:
        """`more` are further processes, each with its arguments to `foke`."""
        self.port = int(os.environ["FOKE_URL"].rpartition(":")[2])
        self.log = Path(os.environ["FOKE_DATA_DIR"], "log")
        self.commands: Mapping[str, list[str]] = {
            "web": ["web", "--port", str(self.port)],
            "fast": ["worker", "fast"],
            "slow": ["worker", "slow"],
            "scheduler": ["scheduler"],
            **more,
        }
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        try:
            for name in self.commands:
                self.start(name)
            services.wait_for(lambda: services.listening(self.port), 180, "the web server")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self.running):
            self.kill(name)
        if "Traceback" in (log := self.log.read_text()):
            print(log[log.index("Traceback") :][:10_000], file=sys.stderr)

    def start(self, name: str) -> None:
        with self.log.open("a") as log:
            self.running[name] = subprocess.Popen(
                command(*self.commands[name]), stdout=log, stderr=log, start_new_session=True
            )
        # Linux shares the processor among sessions first, as it does among containers. This
        # stands in for the compose file's `cpu_shares`.
        with suppress(OSError):
            niceness = NICENESS.get(self.commands[name][-1], 0)
            Path(f"/proc/{self.running[name].pid}/autogroup").write_text(str(niceness))

    def kill(self, name: str) -> None:
        """It and its children, without warning."""
        process = self.running.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def processes(self, name: str) -> list[psutil.Process]:
        """The command's own process first, and then its children."""
        parent = psutil.Process(self.running[name].pid)
        return [parent, *parent.children(recursive=True)]
