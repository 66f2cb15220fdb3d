"""The services of docker/compose.yaml as plain processes, each with a data folder of its own."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.support import services
from tests.support.service import FOKE, SETTINGS

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]
# What a container has to itself, and a process must be given apart.
PORTS = re.compile(r"\b(8000|8100|6379|5432)\b")
VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")
# The slow worker gets almost no time while other tests keep every core busy.
PATIENCE = 900


@dataclass
class Container:
    name: str
    folder: Path
    port: int
    environment: dict
    process: subprocess.Popen = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def local(self, command):
        words = (PORTS.sub(str(self.port), word) for word in command)
        words = (word.replace("/tmp/", f"{self.folder}/") for word in words)
        return [word.replace("0.0.0.0", "127.0.0.1") for word in words]

    def run(self, *command):
        options = {"env": self.environment, "cwd": self.folder, "capture_output": True}
        return subprocess.run(command, text=True, **options)

    def passes_its_check(self):
        assert not self.process or self.process.poll() is None, self.log
        kind, *command = SERVICES[self.name]["healthcheck"]["test"]
        shell = ["sh", "-c"] if kind == "CMD-SHELL" else []
        return self.run(*shell, *self.local(command)).returncode == 0

    def start(self, *more):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.local(SERVICES[self.name]["command"]), *more],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        return self

    def wait_until_healthy(self):
        services.wait_for(self.passes_its_check, PATIENCE, self.name)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def kill(self):
        if self.process and self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Stack:
    def __init__(self, folder):
        self.folder, self.containers = folder, []
        self.dotenv, self.held = {}, ExitStack()

    def container(self, name, port=None):
        folder = self.folder / f"{name}-{len(self.containers)}"
        folder.mkdir()
        service, outside = SERVICES[name], (*SETTINGS, "AWS_")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(outside)}
        environment["PATH"] = f"{FOKE.parent}{os.pathsep}{environment['PATH']}"
        environment["FOKE_DATA_DIR"] = str(folder / "data")
        environment |= self.dotenv if "env_file" in service else {}
        for key, value in service.get("environment", {}).items():
            environment[key] = VARIABLE.sub(self._value, value)
        self.containers.append(Container(name, folder, port or self._own_port(), environment))
        return self.containers[-1]

    def _own_port(self):
        """Held until the end. Linux lets a server listen there, and offers it to nobody else."""
        held = self.held.enter_context(socket.socket())
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        return held.getsockname()[1]

    def _value(self, match):
        name, operator, default = match.groups()
        return self.dotenv[name] if operator == "?" else self.dotenv.get(name, default)

    def close(self):
        for container in self.containers:
            container.kill()
        self.held.close()
