"""Feedback on a program in three steps: understanding the task, design, and debugging.

It draws on visible tests only. Of the hidden ones it tells how many fail.
"""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from foke_core.assessment.code import design
from foke_core.assessment.code.debugging import explain
from foke_core.assessment.code.source import Source, code_span, is_unwritten
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import PASS, Assignment, CodeTest, Feedback, Note, Result, Run

MOST = 2  # notes in each step; mending those often mends the rest
Failure = tuple[CodeTest, Result]


def code_feedback(assignment: Assignment, code: str, run: Run) -> list[Feedback]:
    source = Source(code)
    if error := source.error:
        text = _(
            "Python cannot read your program: {error}. Nothing runs until that is mended. "
            "If this line looks right, check the brackets, colon and indentation of the "
            "one before.",
            error=error.msg,
        )
        return [_step("debugging", [source.note(error.lineno, text, _("Python syntax"))])]
    visible = [
        pair for pair in zip(assignment.tests, run.results, strict=False) if not pair[1].hidden
    ]
    gaps = dict(_gaps(assignment, source))
    failures = sorted(
        (pair for pair in visible if pair[1].outcome != PASS and _called(pair[0]) not in gaps),
        key=lambda pair: len(pair[0].call),
    )
    understanding = [*gaps.values(), *_patterns(source, failures, visible)][: max(MOST, len(gaps))]
    planning = (design.faults(source) or (design.polish(source) if not failures else []))[:MOST]
    explained: dict[tuple[object, ...], Note] = {}
    for test, result in failures:
        # One fault in a function fails many tests; the shortest of them shows it best.
        by_line = result.outcome not in ("wrong", "timeout")
        place = result.line if by_line else (_called(test), result.got == "None")
        if (result.outcome, place) not in explained and len(explained) < MOST:
            explained[result.outcome, place] = explain(source, test, result)
    found = {note.line for note in planning}
    fresh = [n for n in explained.values() if n.concept != "tracing code" or n.line not in found]
    debugging = [*fresh, *_summary(run, visible)]
    steps = {"understanding": understanding, "design": planning, "debugging": debugging}
    return [_step(name, notes) for name, notes in steps.items() if notes]


def _step(name: str, notes: list[Note]) -> Feedback:
    concepts = dict.fromkeys(note.concept for note in notes if note.concept)
    return Feedback(criterion=name, notes=notes, study=[f"Python: {one}" for one in concepts])


def _call(test: CodeTest) -> ast.Call | None:
    call = ast.parse(test.call, mode="eval").body
    return call if isinstance(call, ast.Call) else None


def _called(test: CodeTest) -> str:
    return getattr(getattr(_call(test), "func", None), "id", "")


def _gaps(assignment: Assignment, source: Source) -> Iterator[tuple[str, Note]]:
    """The functions that the tests call and the program does not supply."""
    calls = {_called(test): test for test in reversed(assignment.tests) if not test.hidden}
    mentioned = {
        getattr(node, field, None)
        for node in ast.walk(source.tree)
        for field in ("name", "asname", "id")
        if not isinstance(getattr(node, "ctx", None), ast.Load)
    }
    for name, test in reversed(calls.items()):
        if (function := source.functions.get(name)) and is_unwritten(function):
            text = _(
                "`{name}` is not written yet. Start from one case: {call} should give "
                "{expected}. Say in words how you would find that by hand.",
                name=name,
                call=code_span(test.call),
                expected=code_span(test.expected),
            )
            yield name, source.note(function.lineno, text, _("defining functions"))
        elif (
            name
            and name not in mentioned
            and name not in assignment.setup
            and name not in vars(builtins)
        ):
            close = get_close_matches(name, source.functions.keys() - calls.keys(), 1)
            text = _(
                "The tests call `{name}`, which your program does not define: {call} should "
                "give {expected}.",
                name=name,
                call=code_span(test.call),
                expected=code_span(test.expected),
            )
            if close:
                text += _("Is `{near}` meant to be it? The name must match exactly.", near=close[0])
            line = source.functions[close[0]].lineno if close else None
            yield name, source.note(line, text, _("defining functions"))


def _patterns(source: Source, failures: list[Failure], visible: list[Failure]) -> Iterator[Note]:
    """What the failures have in common, which shows a part of the task that was misread."""
    if not failures:
        return
    test, result = failures[0]
    same = [pair for pair in failures if _called(pair[0]) == _called(test)]
    passed = [one for one, got in visible if got.outcome == PASS and _called(one) == _called(test)]
    function = source.functions.get(_called(test))
    line = function.lineno if function else None
    if result.got == "None" and result.printed:
        text = _(
            "You print, but the tests look at what the function returns. Hand the answer "
            "back with `return`."
        )
        yield source.note(line, text, _("print and return"))
    elif (
        passed
        and all(_has_empty(one) for one, _result in same)
        and not all(map(_has_empty, passed))
    ):
        text = _(
            "This function fails only on empty input. Decide first what the task asks for "
            "then: {call} should give {expected}.",
            call=code_span(test.call),
            expected=code_span(test.expected),
        )
        yield source.note(line, text, _("edge cases"))
    elif (one := _difference(test, result)) and all(_difference(*pair) == one for pair in same):
        yield source.note(line, *one)


def _has_empty(test: CodeTest) -> bool:
    call = _call(test)
    return any(
        getattr(given, "elts", None) == [] or getattr(given, "value", None) == ""
        for given in (call.args if call else [])
    )


def _difference(test: CodeTest, result: Result) -> tuple[Phrases, Phrases] | None:
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if result.outcome == "wrong" and result.got != "None":
            return _compare(ast.literal_eval(result.got), ast.literal_eval(test.expected))
    return None


def _compare(got: Any, wanted: Any) -> tuple[Phrases, Phrases] | None:
    if type(got) is not type(wanted) and not {type(got), type(wanted)} <= {int, float}:
        return _(
            "The task asks for a result of type `{wanted}`, and yours is of type `{got}`.",
            wanted=type(wanted).__name__,
            got=type(got).__name__,
        ), _("data types")
    if isinstance(wanted, bool):
        return (
            _(
                "Whenever this function is wrong, it says `{got}`. Reread the task for the "
                "cases that must give `{wanted}`.",
                got=got,
                wanted=wanted,
            ),
            _("conditions"),
        )
    if isinstance(wanted, int) and abs(got - wanted) == 1:
        said = (
            _("Each wrong answer is one too high.")
            if got > wanted
            else _("Each wrong answer is one too low.")
        )
        ask = _("Where does counting start, and what does the task want when two values are equal?")
        return said + ask, _("off-by-one errors")
    if isinstance(wanted, list | tuple):
        if sorted(map(repr, got)) == sorted(map(repr, wanted)):
            said = (
                _("You return the right items, but in reverse order.")
                if got == wanted[::-1]
                else _("You return the right items, but in the wrong order.")
            )
            return said + _("Which does the task put first?"), _("ordering")
        if len(got) != len(wanted):
            said = (
                _("Your result has too many items.")
                if len(got) > len(wanted)
                else _("Your result has too few items.")
            )
            return said + _("By the task, which belong in it?"), _("building a list")
    return None


def _summary(run: Run, visible: list[Failure]) -> Iterator[Note]:
    if run.state != "ran":
        yield Note.saying(
            _("Your code was not run, and that does not count against you.") + run.why
        )
        return
    passed = sum(result.outcome == PASS for _test, result in visible)
    hidden = [result.outcome != PASS for result in run.results if result.hidden]
    if passed:
        yield Note.saying(
            _("Visible tests passed: {passed} of {count}.", passed=passed, count=len(visible)),
            kind="strength",
        )
    if any(hidden):
        text = _(
            "Hidden tests passed: {passed} of {count}.",
            passed=len(hidden) - sum(hidden),
            count=len(hidden),
        )
        if passed == len(visible):
            text += _(
                "Try inputs of your own that the task allows: the smallest, repeated "
                "values, and values at a limit."
            )
        yield Note.saying(text, _("edge cases") if passed == len(visible) else ())
    elif hidden:
        yield Note.saying(_("Your code passes every hidden test."), kind="strength")
