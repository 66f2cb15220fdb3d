"""The boundary, tried only against files, listeners and secrets that each test makes."""

import shutil
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from http.server import ThreadingHTTPServer

import psutil
import pytest

from foke_core.assessment.code import boundary, service
from foke_core.assessment.code.feedback import code_feedback
from foke_core.assessment.code.testing import run_tests, unavailable
from foke_core.assessment.values import Assignment, CodeTest

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
DOUBLE = "def f(x):\n    return 2 * x"


def task(*tests, **more):
    tests = [CodeTest(call=c, expected=e, hidden=bool(hidden)) for c, e, *hidden in tests]
    return Assignment(kind="code", prompt="Double it.", tests=tests, **more)


def result_of(body, expected="1", **more):
    code = "import os, sys\ndef f():\n" + "".join(f"    {line}\n" for line in body.split("\n"))
    run = run_tests(task(("f()", expected), **more), code)
    assert run.state == "ran", run.reason
    return run.results[0]


def outcomes(run):
    return [result.outcome for result in run.results]


def test_each_test_gets_its_own_verdict_and_a_fresh_start():
    code = "seen = []\ndef f(x):\n    seen.append(x)\n    return base / x + len(seen)"
    tests = [("f(10)", "1.1"), ("f(2)", "7", True), ("f(0)", "0"), ("f(1)", "2")]
    run = run_tests(task(*tests, setup="base = 1"), code)
    assert outcomes(run) == ["pass", "wrong", "ZeroDivisionError", "pass"]
    assert (run.score, run.results[2].line, run.results[2].variables) == (0.5, 4, {"x": "0"})


@pytest.mark.parametrize(
    "code",
    [
        f" {DOUBLE} ",
        "\ufeffdef f(x):\r\n\xa0 return 2 * x\0",
        "\n  def f(x):\n    return x + x\n  y = 1",
    ],
)
def test_pasting_and_saving_fail_no_test(code):
    assignment = task(("f(1)", "2"))
    [step] = code_feedback(assignment, code, run_tests(assignment, code))
    assert [note.text for note in step.notes] == ["Visible tests passed: 1 of 1."]


def test_ordinary_modules_and_values_work():
    body = """import collections, dataclasses, datetime, heapq, math, random, re, statistics
Pair = collections.namedtuple("Pair", "a b")
return [collections.Counter("aa"), Pair(0.1 + 0.2, random.choice([1])), set(), "é"]"""
    assert result_of(body, "[{'a': 2}, (0.3, 1), set(), 'é']").outcome == "pass"


@pytest.mark.parametrize(
    ("body", "expected", "outcome"),
    [
        ("import uuid\nreturn uuid.uuid4().version", "4", "pass"),
        (
            "import dataclasses\n@dataclasses.dataclass\nclass A: next: 'A'\nreturn A(1).next",
            "1",
            "pass",
        ),
        ("import fractions\nreturn fractions.Fraction(5, 2)", "2.5", "pass"),
        ("import decimal\nreturn decimal.Decimal(2)", "2", "pass"),
        ("return {1: 2}.keys()", "{1}", "pass"),
        ("return 0.1 * 3 * 10", "3", "pass"),
        ("return 10**12 + 1", str(10**12), "wrong"),
    ],
)
def test_the_runner_fails_nothing_that_is_right(body, expected, outcome):
    assert result_of(body, expected).outcome == outcome


def test_files_and_secrets_are_out_of_reach(tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("1")
    monkeypatch.setenv("MADE_UP_SECRET", "1")
    assert result_of(f"return int(open({str(secret)!r}).read())").outcome == "FileNotFoundError"
    assert result_of("return int(os.environ['MADE_UP_SECRET'])").outcome == "KeyError"
    for path in (str(tmp_path / "new"), "new"):
        assert result_of(f"return open({path!r}, 'w').write('x')").outcome.endswith("Error")
    assert list(tmp_path.iterdir()) == [secret]
    assert result_of("import pydantic").outcome == "ModuleNotFoundError"


def test_a_listener_is_out_of_reach():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        body = f"import socket\nsocket.socket().connect({listener.getsockname()})\nreturn 1"
        assert result_of(body).outcome == "PermissionError"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("for _ in range(10**9): pass", "timeout"),
        (
            "import signal\nsignal.signal(signal.SIGPROF, signal.SIG_IGN)\nsum(range(10**9))",
            "timeout",
        ),
        ("import time\ntime.sleep(60)\nreturn 1", "pass"),
        ("return len(bytes(400 * 2**20))", "memory"),
        ("for _ in range(10**4): print('x' * 100)", "output"),
        ("os.fork() or os._exit(0)\nreturn 1", "PermissionError"),
        ("import threading\nthreading.Thread().start()\nreturn 1", "RuntimeError"),
        ("os._exit(0)", "crash"),
        ("for _ in range(100): os.write(4, b'x' * 10**4)", "crash"),
        ("return f()", "RecursionError"),
        ("class Any:\n    def __eq__(self, other): return True\nreturn Any()", "wrong"),
    ],
)
def test_limits_end_in_a_verdict(body, outcome):
    assert result_of(body, seconds=0.3).outcome == outcome


def test_the_runner_is_never_told_what_is_expected_and_hidden_calls_run_apart(monkeypatch):
    sent, run = [], boundary._run
    assert not unavailable()
    monkeypatch.setattr(boundary, "_run", lambda how, job: sent.append(job) or run(how, job))
    run_tests(task(("f(11)", "7001"), ("f(22)", "7002", True)), DOUBLE)
    assert [job.calls for job in sent] == [["f(11)"], ["f(22)"]]
    assert "700" not in str(sent)


@pytest.mark.parametrize(
    "body", ["print(x); return x", "raise ValueError(x)", "raise type(f'E{x}', (Exception,), {})"]
)
def test_a_hidden_test_shows_in_neither_results_nor_feedback(body):
    assignment, code = task(("f(1)", "2"), ("f(4321)", "8642", True)), f"def f(x):\n    {body}"
    run = run_tests(assignment, code)
    shown = str([run, code_feedback(assignment, code, run)])
    assert "Hidden tests passed: 0 of 1" in shown
    assert "4321" not in shown
    assert "8642" not in shown


def test_without_a_boundary_nothing_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert "not installed" in run_tests(task(("1", "1")), code).reason
    (broken := tmp_path / "bwrap").write_text("#!/bin/sh\necho No permissions >&2; exit 1")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:/usr/bin")
    for runner, reason in (("local", "No permissions"), ("off", "turned off")):
        run = run_tests(task(("1", "1")), code, runner)
        assert (run.state, run.score) == ("unavailable", None)
        assert reason in run.reason == unavailable(runner)
    assert not (tmp_path / "ran").exists()


def test_faults_of_the_runner_or_the_setup_give_no_score(monkeypatch):
    assignment = task(("f(1)", "2"))
    runs = [run_tests(task(("f(1)", "2"), setup="import missing"), DOUBLE)]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        runs.append(run_tests(assignment, DOUBLE, f"http://127.0.0.1:{deaf.getsockname()[1]}"))
    monkeypatch.setattr(boundary.Job, "deadline", 0.001)
    runs.append(run_tests(assignment, DOUBLE))
    assert [run.state for run in runs] == ["unavailable", "fault", "fault"]
    assert {run.score for run in runs} == {None}
    assert "not count against you" in str(code_feedback(assignment, DOUBLE, runs[-1]))


def test_a_sandbox_that_is_stopped_as_it_starts_leaves_no_process(monkeypatch):
    name = uuid.uuid4().hex
    usual = boundary._checked_command(shutil.which("bwrap"))
    command = [name if word == "runner" else word for word in usual]
    for step in range(1, 40):
        monkeypatch.setattr(boundary.Job, "deadline", step / 5000)
        with suppress(boundary.Fault):
            boundary._run(command, boundary.Job())

    def left():
        return [
            one for one in psutil.process_iter(["cmdline"]) if name in (one.info["cmdline"] or [])
        ]

    for _ in range(600):  # a killed process takes a moment to go
        if not (found := left()):
            break
        time.sleep(0.1)
    for one in found:
        one.kill()
    assert not found


def test_the_service_gives_the_same_results():
    assignment = task(("f(1)", "2"), ("f(None)", "0"), ("f(2)", "5", True))
    with ThreadingHTTPServer(("127.0.0.1", 0), service.Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        remote = run_tests(assignment, DOUBLE, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    assert outcomes(remote) == ["pass", "TypeError", "wrong"]
    assert remote == run_tests(assignment, DOUBLE)


def test_the_service_loads_no_settings_and_no_model():
    check = "import sys, foke_core.commands.runner; print({'django', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
