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
from foke_core.assessment.values import PASS, Assignment, CodeTest, Feedback, Note, Result, Run

MOST = 2  # notes in each step; mending those often mends the rest
Failure = tuple[CodeTest, Result]


def code_feedback(assignment: Assignment, code: str, run: Run) -> list[Feedback]:
    source = Source(code)
    if error := source.error:
        text = (
            f"Python cannot read your program: {error.msg}. Nothing runs until that is mended. If "
            "this line looks right, check the brackets, colon and indentation of the one before."
        )
        return [_step("debugging", [source.note(error.lineno, text, "Python syntax")])]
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
        example = f"{code_span(test.call)} should give {code_span(test.expected)}"
        if (function := source.functions.get(name)) and is_unwritten(function):
            text = (
                f"`{name}` is not written yet. Start from one case: {example}. Say in words how "
                "you would find that by hand."
            )
            yield name, source.note(function.lineno, text, "defining functions")
        elif (
            name
            and name not in mentioned
            and name not in assignment.setup
            and name not in vars(builtins)
        ):
            close = get_close_matches(name, source.functions.keys() - calls.keys(), 1)
            text = f"The tests call `{name}`, which your program does not define: {example}."
            if close:
                text += f" Is `{close[0]}` meant to be it? The name must match exactly."
            line = source.functions[close[0]].lineno if close else None
            yield name, source.note(line, text, "defining functions")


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
        text = (
            "You print, but the tests look at what the function returns. Hand the answer back "
            "with `return`."
        )
        yield source.note(line, text, "print and return")
    elif passed and all(_has_empty(one) for one, _ in same) and not all(map(_has_empty, passed)):
        text = (
            "This function fails only on empty input. Decide first what the task asks for then: "
            f"{code_span(test.call)} should give {code_span(test.expected)}."
        )
        yield source.note(line, text, "edge cases")
    elif len(found := {_difference(*pair) for pair in same}) == 1 and (one := found.pop()):
        yield source.note(line, *one)


def _has_empty(test: CodeTest) -> bool:
    call = _call(test)
    return any(
        getattr(given, "elts", None) == [] or getattr(given, "value", None) == ""
        for given in (call.args if call else [])
    )


def _difference(test: CodeTest, result: Result) -> tuple[str, str] | None:
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if result.outcome == "wrong" and result.got != "None":
            return _compare(ast.literal_eval(result.got), ast.literal_eval(test.expected))
    return None


def _compare(got: Any, wanted: Any) -> tuple[str, str] | None:
    if type(got) is not type(wanted) and not {type(got), type(wanted)} <= {int, float}:
        kinds = type(wanted).__name__, type(got).__name__
        return "The task asks for a result of type `{}`, and yours is of type `{}`.".format(
            *kinds
        ), "data types"
    if isinstance(wanted, bool):
        return (
            f"Whenever this function is wrong, it says `{got}`. Reread the task for the cases "
            f"that must give `{wanted}`.",
            "conditions",
        )
    if isinstance(wanted, int) and abs(got - wanted) == 1:
        return (
            f"Each wrong answer is one too {'high' if got > wanted else 'low'}. Where does "
            "counting start, and what does the task want when two values are equal?",
            "off-by-one errors",
        )
    if isinstance(wanted, list | tuple):
        if sorted(map(repr, got)) == sorted(map(repr, wanted)):
            order = "reverse" if got == wanted[::-1] else "the wrong"
            return (
                f"You return the right items, but in {order} order. Which does the task put first?",
                "ordering",
            )
        if len(got) != len(wanted):
            amount = "many" if len(got) > len(wanted) else "few"
            return (
                f"Your result has too {amount} items. By the task, which belong in it?",
                "building a list",
            )
    return None


def _summary(run: Run, visible: list[Failure]) -> Iterator[Note]:
    if run.state != "ran":
        text = f"Your code was not run, and that does not count against you. {run.reason}"
        yield Note(kind="improve", text=text)
        return
    passed = sum(result.outcome == PASS for _, result in visible)
    hidden = [result.outcome != PASS for result in run.results if result.hidden]
    if passed:
        yield Note(kind="strength", text=f"Visible tests passed: {passed} of {len(visible)}.")
    if any(hidden):
        text = f"Hidden tests passed: {len(hidden) - sum(hidden)} of {len(hidden)}."
        if passed == len(visible):
            text += (
                " Try inputs of your own that the task allows: the smallest, repeated values, and "
                "values at a limit."
            )
        yield Note(
            kind="improve", text=text, concept="edge cases" if passed == len(visible) else ""
        )
    elif hidden:
        yield Note(kind="strength", text="Your code passes every hidden test.")
