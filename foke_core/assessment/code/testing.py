"""Runs an assignment's tests on a student's code, and judges the answers outside the boundary."""

import ast
import builtins
import math
import os
from http import HTTPStatus
from typing import Any

import requests
from pydantic import BaseModel, Field, ValidationError

from foke_core.assessment.code.boundary import Fault, Job, Replies, Reply, Unavailable, run_job
from foke_core.assessment.code.source import runnable
from foke_core.assessment.values import MAX_TEXT, PASS, Assignment, CodeTest, Result, Run
from foke_core.content.translation import gettext_noop

SHOWN = 1000  # characters of a value
TOO_LONG = gettext_noop("The code is too long to run.")
BAD_SETUP = gettext_noop("The homework's own setup code fails, so no test ran.")
OFF = gettext_noop("Running code is turned off on this server.")
GARBLED = gettext_noop("The code runner did not answer properly.")
FAILURES = {"timeout", "memory", "output"} | {
    name
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, BaseException)
}


class _Said(BaseModel):
    value: str | None = None
    failure: str = ""
    message: str = Field("", max_length=SHOWN)
    printed: str = Field("", max_length=SHOWN)
    line: int | None = Field(None, ge=1, le=MAX_TEXT)
    variables: dict[str, str] = Field({}, max_length=12)


def chosen_runner() -> str:
    runner = os.environ.get("FOKE_RUNNER", "").strip() or "local"
    if runner not in ("local", "off") and not runner.startswith(("http://", "https://")):
        raise ValueError(
            f'FOKE_RUNNER is "{runner}": use local, off or the runner\'s http:// address.'
        )
    return runner


def unavailable(runner: str = "local") -> str:
    """Why no code can run; empty if it can."""
    try:
        _send(Job(), runner)
    except (Unavailable, Fault) as problem:
        return str(problem)
    return ""


def run_tests(assignment: Assignment, code: str, runner: str = "local") -> Run:
    if len(code) > MAX_TEXT:
        return Run(state="unavailable", reason=TOO_LONG)
    results: dict[int, Result] = {}
    try:
        # Apart, since what visible tests print is shown, and code can search its own memory.
        for hidden in (False, True):
            tests = {at: test for at, test in enumerate(assignment.tests) if test.hidden == hidden}
            if tests:
                replies = _replies(assignment, code, list(tests.values()), runner)
                results |= zip(tests, map(_judge, tests.values(), replies), strict=True)
    except Unavailable as problem:
        return Run(state="unavailable", reason=str(problem))
    except Fault as problem:
        return Run(state="fault", reason=str(problem))
    return Run(state="ran", results=[results[at] for at in sorted(results)])


def _replies(assignment: Assignment, code: str, tests: list[CodeTest], runner: str) -> list[Reply]:
    job = Job(
        setup=assignment.setup,
        code=runnable(code),
        calls=[test.call for test in tests],
        seconds=assignment.seconds,
    )
    replies = _send(job, runner)
    if (alone := _judge(CodeTest(call="None", expected="None"), replies.setup)).outcome != PASS:
        raise Unavailable(f"{BAD_SETUP} ({alone.outcome})")
    if len(replies.calls) != len(tests):
        raise Fault(GARBLED)
    return replies.calls


def _send(job: Job, runner: str) -> Replies:
    if runner == "off":
        raise Unavailable(OFF)
    if runner == "local":
        return run_job(job)
    try:
        answer = requests.post(runner, json=job.model_dump(), timeout=(5, 2 * job.deadline))
        if answer.status_code == HTTPStatus.NOT_IMPLEMENTED:
            raise Unavailable(answer.text[:300])
        return Replies.model_validate_json(answer.content)
    except (requests.RequestException, ValidationError):
        raise Fault(GARBLED) from None


def _judge(test: CodeTest, reply: Reply) -> Result:
    try:
        said = _Said.model_validate_json(reply.reply)
    except ValidationError:
        said = _Said()
    if said.value is not None:
        outcome = PASS if _matches(said.value, test.expected) else "wrong"
    else:
        outcome = said.failure if said.failure in FAILURES else "timeout" if reply.late else "crash"
    if test.hidden:
        return Result(outcome=outcome, hidden=True)
    return Result(
        outcome=outcome,
        got=_storable(said.value or said.message)[:SHOWN],
        printed=_storable(said.printed),
        line=said.line,
        variables={_storable(k)[:80]: _storable(v)[:120] for k, v in said.variables.items()},
    )


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "")


def _matches(value: str, expected: str) -> bool:
    try:
        return _equal(ast.literal_eval(value), ast.literal_eval(expected))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, OverflowError):
        return False


def _equal(got: Any, wanted: Any) -> bool:
    """Python's equality, but for the rounding of floats."""
    # A teacher may write 3 for 3.0, but a large whole number is meant to its last digit.
    rounded = isinstance(wanted, float) or (isinstance(wanted, int) and abs(wanted) < 10**6)
    if rounded and isinstance(got, int | float):
        return math.isclose(got, wanted, abs_tol=1e-12)
    if isinstance(wanted, list | tuple) and type(got) is type(wanted):
        return len(got) == len(wanted) and all(map(_equal, got, wanted))
    if isinstance(wanted, dict) and isinstance(got, dict):
        return got.keys() == wanted.keys() and all(_equal(got[k], v) for k, v in wanted.items())
    return bool(got == wanted)
