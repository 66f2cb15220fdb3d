"""Explains one failed test: where it went wrong, with what values, and what to ask oneself."""

import ast
import re
from difflib import get_close_matches

from foke_core.assessment.code.advice import ADVICE
from foke_core.assessment.code.source import Source, code_span, names
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import CodeTest, Note, Result
from foke_core.content.translation import gettext_noop

STOPS = {
    "timeout": gettext_noop("{call} was still running when its time ran out."),
    "memory": gettext_noop("{call} ran out of memory."),
    "output": gettext_noop("{call} printed too much."),
    "crash": gettext_noop("{call} stopped without an answer."),
}
RAISED = gettext_noop("{call} stopped with {error}.")


def explain(source: Source, test: CodeTest, result: Result) -> Note:
    if result.outcome == "wrong":
        return _wrong_value(source, test, result)
    concept, advice = _unknown_name(source, result) or next(
        (concept, _(advice.template, **found.groupdict()))
        for outcome, pattern, concept, (advice,) in ADVICE
        if re.fullmatch(outcome, result.outcome) and (found := re.search(pattern, result.got))
    )
    message = code_span(f"{result.outcome}: {result.got}".removesuffix(": "))
    what = _(STOPS.get(result.outcome, RAISED), call=code_span(test.call), error=message)
    return source.note(result.line, what + _values(source, result) + advice, concept)


def _unknown_name(source: Source, result: Result) -> tuple[Phrases, Phrases] | None:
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
        return _("variable names"), _(
            "Did you mean `{near}`? Names must match letter for letter.", near=close[0]
        )
    if function and (given := list(result.variables or names(function.args))):
        return _("variable scope"), (
            _(
                "Nothing called `{name}` exists here. `{function}` has `{names}`. Did you "
                "mean one of those?",
                name=name,
                function=function.name,
                names="`, `".join(given),
            )
        )
    return _("variable scope"), _("Define `{name}` before it is used.", name=name)


def _wrong_value(source: Source, test: CodeTest, result: Result) -> Note:
    gave = _(
        "{call} gave {got}, not {expected}.",
        call=code_span(test.call),
        got=code_span(result.got),
        expected=code_span(test.expected),
    )
    concept, advice = _where_to_look(source, result)
    values = _values(source, result, every=True) if result.got != "None" else ()
    return source.note(result.line, gave + values + advice, concept)


def _where_to_look(source: Source, result: Result) -> tuple[Phrases, Phrases]:
    line, function = result.line or 0, source.function_at(result.line)
    parts, statement = list(ast.walk(function)) if function else [], source.statement_at(line)
    if function and not any(isinstance(part, ast.Return) for part in parts):
        return _("return statements"), _(
            "`{function}` has no `return`, so its result is lost.", function=function.name
        )
    if result.got == "None" and not (isinstance(statement, ast.Return) and statement.value):
        return (
            _("return statements"),
            _(
                "The function ended here without returning a value. What should it return in "
                "this case?"
            ),
        )
    if function and statement and function.name in names(statement):
        return (
            _("recursion"),
            _(
                "This line builds on a recursive call. Suppose that call gives the right "
                "answer: does this line then give it too?"
            ),
        )
    loops = [part for part in parts if isinstance(part, ast.For | ast.While) and part.lineno < line]
    if any(line <= (loop.end_lineno or 0) for loop in loops):
        return (
            _("returning from a loop"),
            _("It left the loop at this line. Had it seen enough of the input to know the answer?"),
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
            _("conditions"),
            _(
                "It returned here because of the test {condition} on line {line}. Does that "
                "send this case the right way?",
                condition=condition,
                line=tests[-1].lineno,
            ),
        )
    if loops:
        return _("tracing a loop"), (
            _(
                "Check that this line returns what you meant. If so, print your variables in "
                "each round of the loop on line {line}, and find the first round that differs "
                "from your working by hand.",
                line=loops[0].lineno,
            )
        )
    return (
        _("tracing code"),
        _("It returned at this line. Work out each part of it by hand for this input."),
    )


def _decides(test: ast.If, statement: ast.stmt, parts: list[ast.AST]) -> bool:
    """Whether the statement is in a branch of the test, or is all that follows its `return`."""
    follows = any(
        isinstance(f, ast.FunctionDef) and f.body[-2:] == [test, statement] for f in parts
    )
    return statement in test.body + test.orelse or (
        follows and isinstance(test.body[-1], ast.Return)
    )


def _values(source: Source, result: Result, every: bool = False) -> Phrases:
    """The variables on the line; or all but the parameters, which the call shows."""
    line = source.quote(result.line)
    function = source.function_at(result.line)
    given = set(names(function.args)) if function else set()
    shown = [
        code_span(f"{name} = {value}", 70)
        for name, value in result.variables.items()
        if (
            name not in given and value != result.got if every else name in re.findall(r"\w+", line)
        )
    ]
    return _("At that point: {values}.", values=", ".join(shown[:4])) if shown else ()
