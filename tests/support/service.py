"""FOKE as an admin runs it: `foke serve` or `foke demo` in a process of its own, with workers."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from tests.support import services

FOKE = Path(sys.executable).with_name("foke")
SMALL_LLM = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
SETTINGS = ("FOKE_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


@dataclass
class Service:
    url: str
    environment: dict
    process: subprocess.Popen
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text()

    def run(self, *arguments):
        """The last line that a `foke` command prints."""
        done = subprocess.run(
            [FOKE, *arguments], env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def is_ready(self):
        assert self.process.poll() is None, self.log
        return self.url.rpartition(":")[2] in self.log


def address_of_test_database():
    """For a service that shares its rows with a `django_db(transaction=True)` test."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return f"postgres://{database['USER']}@{database['HOST']}:{database['PORT']}/{database['NAME']}"


@contextmanager
def running(command="serve", *, redis=False, port=None, **variables):
    """By default on a new SQLite database, with the embedded broker and no LLM.

    `redis` starts a Redis for it, if that is installed. An error in its log fails the test.
    """
    port = port or services.free_port()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(SETTINGS)}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="foke-service-")))
        environment |= {"FOKE_DATA_DIR": str(folder / "data"), "FOKE_LLM": "off", **variables}
        if redis and "Redis" not in services.missing():
            environment["REDIS_URL"] = stack.enter_context(services.redis(services.free_port()))
        process = subprocess.Popen(
            [FOKE, command, "--port", str(port)],
            env=environment,
            cwd=folder,
            stdout=stack.enter_context((folder / "log").open("w")),
            stderr=subprocess.STDOUT,
        )
        service = Service(f"http://127.0.0.1:{port}", environment, process, folder / "log")
        try:
            services.wait_for(service.is_ready, 180, f"foke {command}")
            yield service
        finally:
            log = service.log
            print(log)
            process.terminate()
            process.wait()
        assert "Traceback" not in log
