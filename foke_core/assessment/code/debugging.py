"""Explains one failed test: where it went wrong, with what values, and what to ask oneself."""

import ast
import re
from difflib import get_close_matches

from foke_core.assessment.code.source import Source, code_span, names
from foke_core.assessment.values import CodeTest, Note, Result

# The outcome and a pattern in its message; then the concept and the advice. The first match serves.
ADVICE = [
    ("timeout", "", "ending a loop", "What must change for the loop to end, and does every round change it?"),
    ("memory", "", "ending a loop", "Look for a list or string that grows in a loop that never ends."),
    ("output", "", "ending a loop", "Look for a `print` in a loop that never ends."),
    ("crash", "", "return statements", "End the function with `return`, not by stopping Python."),
    ("SystemExit", "", "return statements", "End the function with `return`, not by stopping Python."),
    ("RecursionError", "", "base case of a recursion", "Which input should stop the calls, and does each call come closer to it?"),
    ("UnboundLocalError", r"'(\w+)'", "initialising variables", "`{0}` has no value yet here. Follow this input through the function: the line that sets it comes later or is skipped, as in a loop with nothing to go through."),
    ("IndexError", "pop from empty", "empty sequences", "The list is already empty here. When should the loop stop?"),
    ("IndexError", "", "indexing sequences", "Positions run from 0 to the length minus 1, and an empty sequence has none. Which position does this line ask for?"),
    ("KeyError", "", "dictionaries", "That key is not in the dictionary. Test with `in` first, or use `get`."),
    ("ZeroDivisionError", "", "division by zero", "What should the answer be when the divisor is 0?"),
    ("AttributeError|TypeError", "NoneType", "None and return values", "A value here is `None`. That comes from a function with no `return`, or from a method such as `sort` or `append`."),
    ("AttributeError", r"'(\w+)' object has no attribute '(\w+)'", "types and their methods", "A `{0}` has no `{1}`. Check the spelling, and whether this value is of the type that you meant."),
    ("TypeError", "'(?:builtin_function_or_method|function|method|type)' object is not subscriptable", "calling functions", "Square brackets look up an item. To call a function, use round ones."),
    ("TypeError", r"'(\w+)' object is not callable", "calling functions", "Round brackets call a function, but this value is of type `{0}`. Did you mean square brackets, or give a variable a function's name?"),
    ("TypeError", r"'(\w+)' object is not iterable", "data types", "This line needs a sequence and has a single `{0}`. A loop, `extend` and `+=` on a list all take a sequence; `append` takes one item."),
    ("TypeError", r"'(\w+)' object is not subscriptable", "data types", "This line treats a single `{0}` as a sequence. Is the variable an item, a position or the whole list?"),
    ("TypeError", "indices must be", "indexing sequences", "Square brackets need a whole-number position. `for x in items` gives you the items themselves, not their positions."),
    ("TypeError", "concatenate|unsupported operand|not supported between", "data types", "The two sides are of types that do not go together. Which type did you mean each to have?"),
    ("TypeError", "item assignment|item deletion", "mutable and immutable types", "Tuples and strings cannot be changed. Build a new one, or work on a list."),
    ("TypeError", "argument", "function arguments", "Compare what this call passes with what the function takes."),
    ("ValueError", "empty", "empty sequences", "There is nothing left to choose from. What should happen when the sequence is empty?"),
    ("ValueError", "not in list", "list methods", "`remove` and `index` take a value that is in the list, not a position. Is it still there?"),
    ("ValueError", "unpack", "unpacking", "The number of names on the left must match the number of values."),
    ("ImportError|ModuleNotFoundError", "", "modules", "Only Python's standard library can be imported here."),
    ("EOFError", "", "function parameters", "The tests type nothing in. Take the values from the parameters, not from `input`."),
    (".*(?:OS|Permission|FileNotFound)Error", "", "function parameters", "Homework runs with no files, network or other processes. Work from the parameters."),
    (".*", "", "reading error messages", "Print the values that this line uses, and compare them with what you expect."),
]  # fmt: skip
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
            "The function ended here without returning a value. What should it return in this case?",
        )
    if function and statement and function.name in names(statement):
        return (
            "recursion",
            "This line builds on a recursive call. Suppose that call gives the right answer: does this line then give it too?",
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
        condition = code_span(ast.unparse(tests[-1].test))
        return (
            "conditions",
            f"It returned here because of the test {condition} on line {tests[-1].lineno}. Does that send this case the right way?",
        )
    if loops:
        return "tracing a loop", (
            f"Check that this line returns what you meant. If so, print your variables in each round of the loop on line "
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
