"""Explains one failed test: where it went wrong, with what values, and what to ask oneself."""

import ast
import re
from difflib import get_close_matches

from foke_core.assessment.code.advice import ADVICE
from foke_core.assessment.code.source import Source, code_span, names
from foke_core.assessment.values import CodeTest, Note, Result

STOPS = {
    "timeout": "was still running when its time ran out",
    "memory": "ran out of memory",
    "output": "printed too much",
    "crash": "stopped without an answer",
}


def explain(source: Source, test: CodeTest, result: Result) -> Note:
    if result.outcome == "wrong":
        return _wrong_value(source, test, result)
    concept, advice = _unknown_name(source, result) or next(
        (concept, advice.format(*found.groups()))
        for outcome, pattern, concept, advice in ADVICE
        if re.fullmatch(outcome, result.outcome) and (found := re.search(pattern, result.got))
    )
    message = code_span(f"{result.outcome}: {result.got}".removesuffix(": "))
    what = STOPS.get(result.outcome) or f"stopped with {message}"
    text = f"{code_span(test.call)} {what}.{_values(source, result)} {advice}"
    return source.note(result.line, text, concept)


def _unknown_name(source: Source, result: Result) -> tuple[str, str] | None:
    if result.outcome != "NameError" or not (found := re.search(r"'(\w+)'", result.got)):
        return None
    name, function = found[1], source.function_at(result.line)
    known = {
        *names(function or source.tree, stored=True),
        *source.functions,
        "True",
        "False",
        "None",
    }
    if close := get_close_matches(name, sorted(known - {name}), 1, 0.7):
        return "variable names", f"Did you mean `{close[0]}`? Names must match letter for letter."
    if function and (given := list(result.variables or names(function.args))):
        return "variable scope", (
            f"Nothing called `{name}` exists here. `{function.name}` has "
            f"`{'`, `'.join(given)}`. Did you mean one of those?"
        )
    return "variable scope", f"Define `{name}` before it is used."


def _wrong_value(source: Source, test: CodeTest, result: Result) -> Note:
    gave = f"{code_span(test.call)} gave {code_span(result.got)}, not {code_span(test.expected)}."
    concept, advice = _where_to_look(source, result)
    values = _values(source, result, every=True) if result.got != "None" else ""
    return source.note(result.line, f"{gave}{values} {advice}", concept)


def _where_to_look(source: Source, result: Result) -> tuple[str, str]:
    line, function = result.line or 0, source.function_at(result.line)
    parts, statement = list(ast.walk(function)) if function else [], source.statement_at(line)
    if function and not any(isinstance(part, ast.Return) for part in parts):
        return "return statements", f"`{function.name}` has no `return`, so its result is lost."
    if result.got == "None" and not (isinstance(statement, ast.Return) and statement.value):
        return (
            "return statements",
            "The function ended here without returning a value. What should it return in this "
            "case?",
        )
    if function and statement and function.name in names(statement):
        return (
            "recursion",
            "This line builds on a recursive call. Suppose that call gives the right answer: does "
            "this line then give it too?",
        )
    loops = [part for part in parts if isinstance(part, ast.For | ast.While) and part.lineno < line]
    if any(line <= (loop.end_lineno or 0) for loop in loops):
        return (
            "returning from a loop",
            "It left the loop at this line. Had it seen enough of the input to know the answer?",
        )
    if tests := [
        part
        for part in parts
        if isinstance(part, ast.If)
        and part.lineno < line
        and statement
        and _decides(part, statement, parts)
    ]:
        condition = code_span(ast.get_source_segment(source.text, tests[-1].test) or "")
        return (
            "conditions",
            f"It returned here because of the test {condition} on line {tests[-1].lineno}. Does "
            "that send this case the right way?",
        )
    if loops:
        return "tracing a loop", (
            "Check that this line returns what you meant. If so, print your variables in each "
            "round of the loop on line "
            f"{loops[0].lineno}, and find the first round that differs from your working by hand."
        )
    return (
        "tracing code",
        "It returned at this line. Work out each part of it by hand for this input.",
    )


def _decides(test: ast.If, statement: ast.stmt, parts: list[ast.AST]) -> bool:
    """Whether the statement is in a branch of the test, or is all that follows its `return`."""
    follows = any(
        isinstance(f, ast.FunctionDef) and f.body[-2:] == [test, statement] for f in parts
    )
    return statement in test.body + test.orelse or (
        follows and isinstance(test.body[-1], ast.Return)
    )


def _values(source: Source, result: Result, every: bool = False) -> str:
    """The variables on the line; or all but the parameters, which the call shows."""
    line = source.note(result.line, "", "").quote
    function = source.function_at(result.line)
    given = set(names(function.args)) if function else set()
    shown = [
        code_span(f"{name} = {value}", 70)
        for name, value in result.variables.items()
        if (
            name not in given and value != result.got if every else name in re.findall(r"\w+", line)
        )
    ]
    return f" At that point: {', '.join(shown[:4])}." if shown else ""
