"""Runs a job under bubblewrap: no network, no environment, and no files but Python's own."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from threading import BoundedSemaphore

from pydantic import BaseModel, Field, ValidationError

from foke_core.assessment.values import MAX_TESTS, MAX_TEXT
from foke_core.content.translation import gettext_noop

PATIENCE = 20  # seconds by the clock, beyond three times what the calls may use
BUSY = gettext_noop("The machine was too busy to finish the tests.")
STOPPED = gettext_noop("The code runner stopped.")
MISSING = gettext_noop("Code cannot run here, because bubblewrap is not installed.")
BROKEN = gettext_noop("Code cannot run here, because bubblewrap does not work.")
_slots = BoundedSemaphore(os.cpu_count() or 1)


class Unavailable(Exception):
    """There is no boundary, so nothing may run."""


class Fault(Exception):
    """The runner failed. It says nothing about the student's code."""


class Job(BaseModel):
    """All that a runner is told. It has no expected values and nothing about the student."""

    setup: str = Field("", max_length=MAX_TEXT)
    code: str = Field("", max_length=MAX_TEXT)
    calls: list[str] = Field([], max_length=MAX_TESTS)
    seconds: float = Field(1, gt=0, le=10)

    @property
    def deadline(self) -> float:
        return PATIENCE + 3 * (len(self.calls) + 1) * (self.seconds + 1)


class Reply(BaseModel):
    reply: str  # written by the process that ran the student's code, so it may be anything
    late: bool


class Replies(BaseModel):
    setup: Reply  # of the teacher's setup alone
    calls: list[Reply]


def run_job(job: Job) -> Replies:
    command = _checked_command(shutil.which("bwrap"))
    with _slots:
        return _run(command, job)


def _run(command: list[str], job: Job) -> Replies:
    # Killed while it starts, bubblewrap leaves a child that waits for ever. `timeout` ends the
    # whole group, and in a group of its own it outlives a worker that is stopped.
    limited = ["timeout", "--signal=KILL", str(job.deadline), *command]
    try:
        done = subprocess.run(
            limited,
            input=json.dumps(job.model_dump()).encode(),
            capture_output=True,
            env={},
            process_group=0,
            check=False,
        )
        return Replies.model_validate_json(done.stdout)
    except OSError as error:
        raise Fault(f"{STOPPED} ({error.strerror})") from None
    except ValidationError:
        if done.returncode == -signal.SIGKILL:
            raise Fault(BUSY) from None
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(f"{STOPPED} ({cause or f'status {done.returncode}'})") from None


@cache
def _checked_command(bwrap: str | None) -> list[str]:
    if not bwrap:
        raise Unavailable(MISSING)
    library = Path(sysconfig.get_path("stdlib"))
    python = str(Path(sys.executable).resolve())
    command = [bwrap, "--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534"]
    command += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--as-pid-1"]
    command += ["--hostname", "runner", "--setenv", "PYTHONHASHSEED", "0"]
    for path in (python, str(library), *_shared_libraries(python, library)):
        command += ["--ro-bind", path, path]
    if (packages := library / "site-packages").is_dir():
        command += ["--tmpfs", str(packages), "--remount-ro", str(packages)]
    command += ["--ro-bind", str(Path(__file__).with_name("inside.py")), "/inside.py"]
    command += ["--remount-ro", "/", "--chdir", "/", python, "-SPB", "-X", "utf8", "/inside.py"]
    try:
        _run(command, Job())
    except Fault as fault:
        raise Unavailable(f"{BROKEN} {fault}") from None
    return command


def _shared_libraries(python: str, library: Path) -> list[str]:
    wanted = ("_ctypes.", "_decimal.", "zlib.", "binascii.")
    modules = [str(path) for path in library.glob("lib-dynload/*") if path.name.startswith(wanted)]
    listed = subprocess.run(["ldd", python, *modules], capture_output=True, text=True, env={})
    return sorted({os.path.normpath(path) for path in re.findall(r"(/\S+) \(0x", listed.stdout)})
