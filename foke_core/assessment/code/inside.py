"""The program inside the boundary: calls the student's code and reports what came back.

It is given no expected value, so all that the student's code could forge is its own answer. Each
call runs in a new process that may only compute and read. It imports nothing from FOKE.
"""

import builtins
import ctypes
import io
import json
import os
import resource
import signal
import struct
import sys
import traceback
from collections.abc import Iterable, Set
from types import FrameType, ModuleType
from typing import Any, NoReturn

FILE = "homework.py"
MEMORY = 256 * 2**20
REPLY = 256_000  # bytes from one call
PRINTED = 100_000  # characters that one call may print
SHOWN = 1000

# Numbers on x86_64 and aarch64. Any other call, such as fork, execve, socket or kill, is refused.
ALLOWED = {
    "read": (0, 63), "write": (1, 64), "close": (3, 57), "stat": (4, 79), "fstat": (5, 80),
    "lseek": (8, 62), "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215),
    "brk": (12, 214), "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139), "pread64": (17, 67), "mremap": (25, 216), "madvise": (28, 233),
    "getpid": (39, 172), "exit": (60, 93), "getcwd": (79, 17), "gettid": (186, 178),
    "getdents64": (217, 61), "clock_gettime": (228, 113), "exit_group": (231, 94),
    "openat": (257, 56), "newfstatat": (262, 79), "getrandom": (318, 278),
}  # fmt: skip
# These return at once. Code cannot wait, so slowness by the clock is always the machine's.
SKIPPED = {"nanosleep": (35, 101), "futex": (202, 98), "clock_nanosleep": (230, 115)}
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}


def seccomp_program() -> bytes:
    column, architecture = MACHINES[os.uname().machine]
    load, equals, give, allow, error = 0x20, 0x15, 0x06, 0x7FFF0000, 0x50000
    steps = [
        (load, 0, 0, 4),
        (equals, 1, 0, architecture),
        (give, 0, 0, error | 1),
        (load, 0, 0, 0),
    ]
    for calls, verdict in ((ALLOWED, allow), (SKIPPED, error)):
        for numbers in calls.values():
            steps += [(equals, 0, 1, numbers[column]), (give, 0, 0, verdict)]
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, (give, 0, 0, error | 1)])


def confine(seconds: float, program: bytes) -> None:
    limits = {resource.RLIMIT_AS: MEMORY, resource.RLIMIT_NOFILE: 32, resource.RLIMIT_CORE: 0}
    # The timer names the line; the hard limit stops code that ignores the timer.
    for kind, most in (limits | {resource.RLIMIT_CPU: int(seconds) + 1}).items():
        resource.setrlimit(kind, (most, most))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    steps = ctypes.create_string_buffer(program)
    described = struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
    if ctypes.CDLL(None).prctl(22, ctypes.c_ulong(2), described):  # PR_SET_SECCOMP, as a filter
        raise OSError("the kernel refused the seccomp filter")


def plain(value: Any) -> Any:
    """As built-in types, so that no object can claim to equal everything."""
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return set(map(plain, value))
    for kind in (list, tuple):
        if isinstance(value, kind):
            return kind(map(plain, value))
    if type(value).__module__ in ("fractions", "decimal"):
        return int(value) if value % 1 == 0 else float(value)
    if type(value).__repr__ is not object.__repr__ and type(value).__module__ == "homework":
        return next(
            (kind(value) for kind in (int, float, str) if isinstance(value, kind)), Other(value)
        )
    return value


class Other:
    def __init__(self, value: Any) -> None:
        self.name = type(value).__name__

    def __repr__(self) -> str:
        return f"<{self.name} object>"


class Call(io.StringIO):
    """One call of the student's code. It stands in for standard output, too."""

    def __init__(self, pipe: int) -> None:
        super().__init__()
        self.pipe = pipe
        self.entered: FrameType | None = None

    def write(self, text: str) -> int:
        if self.tell() + len(text) > PRINTED:
            self.finish({"failure": "output"}, traceback.walk_stack(sys._getframe()))
        return super().write(text)

    def watch(self, frame: FrameType, event: str, _: Any) -> None:
        # A frame that is kept tells afterwards which line returned.
        if event == "call" and frame.f_code.co_filename == FILE:
            self.entered = frame
            sys.setprofile(None)

    def run(self, setup: str, code: str, call: str) -> NoReturn:
        sys.stdout = sys.stderr = self
        signal.signal(
            signal.SIGPROF,
            lambda _, frame: self.finish({"failure": "timeout"}, traceback.walk_stack(frame)),
        )
        # As in any run of Python: dataclasses look up their module, and uuid asks for the system.
        names = vars(sys.modules.setdefault("homework", ModuleType("homework")))
        names |= {"exit": sys.exit, "quit": sys.exit}
        os.uname = lambda: os.uname_result(("Linux", "runner", "", "", ""))
        try:
            exec(compile(setup, "setup.py", "exec"), names)
            exec(compile(code, FILE, "exec"), names)
            sys.setprofile(self.watch)
            value = repr(plain(eval(call, names)))
            frames = [(self.entered, self.entered.f_lineno)] if self.entered else []
            self.finish({"value": value[: REPLY // 8]}, frames)
        except MemoryError as error:
            traceback.clear_frames(error.__traceback__)
            self.finish({"failure": "memory"}, list(traceback.walk_tb(error.__traceback__))[::-1])
        except BaseException as error:
            kind = next(k for k in type(error).__mro__ if vars(builtins).get(k.__name__) is k)
            reply = {"failure": kind.__name__, "message": str(error)[:SHOWN]}
            self.finish(reply, list(traceback.walk_tb(error.__traceback__))[::-1])

    def finish(self, reply: dict[str, Any], frames: Iterable[tuple[FrameType, int]]) -> NoReturn:
        for frame, line in frames:
            if frame.f_code.co_filename == FILE:
                found = {} if frame.f_locals is frame.f_globals else frame.f_locals
                shown = {name: brief(value) for name, value in list(found.items())[:12]}
                reply |= {"line": line, "variables": {k: v for k, v in shown.items() if v}}
                break
        os.write(self.pipe, json.dumps(reply | {"printed": self.getvalue()[:SHOWN]}).encode())
        os._exit(0)


def brief(value: Any) -> str:
    simple = (int, float, str, bool, list, tuple, dict, set, type(None))
    try:
        small = type(value) in simple and sys.getsizeof(value) < 2000
        return text if small and len(text := repr(value)) <= 120 else ""
    except (RecursionError, MemoryError, ValueError):
        return ""


def attempt(setup: str, code: str, call: str, seconds: float, program: bytes) -> dict[str, Any]:
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            for unwanted in (1, 2, source):
                os.close(unwanted)
            confine(seconds, program)
            os.write(sink, b"+")
            Call(sink).run(setup, code, call)
        finally:
            os._exit(1)
    os.close(sink)
    with os.fdopen(source, "rb") as pipe:
        confined, reply = pipe.read(1), pipe.read(REPLY)
    _, status, used = os.wait4(child, 0)
    late = used.ru_utime + used.ru_stime >= seconds
    # The code cannot send a signal, so an early SIGKILL came from the machine.
    if not confined or (os.WTERMSIG(status) == signal.SIGKILL and not late):
        sys.exit("a test could not be confined, or was stopped from outside")
    text = reply.decode("latin-1")
    return {"reply": text if text.isascii() and text.isprintable() else "", "late": late}


def main() -> None:
    job, program = json.load(sys.stdin), seccomp_program()
    setup, replies = job["setup"], []
    alone = attempt(setup, "", "None", job["seconds"], program)
    for call in job["calls"]:
        replies.append(attempt(setup, job["code"], call, job["seconds"], program))
    json.dump({"setup": alone, "calls": replies}, sys.stdout)


if __name__ == "__main__":
    main()
