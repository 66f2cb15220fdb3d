"""Faults of design that can be seen without running the code."""

import ast
from collections.abc import Iterator

from foke_core.assessment.code.source import Source, names
from foke_core.assessment.phrases import Phrases, in_english
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import Note

IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "clear"}
RESIZING = {"append", "insert", "remove", "pop"}
BUILT_IN = {"list", "tuple", "dict", "set", "str", "int", "max", "min", "sum", "len", "sorted"}

Finding = tuple[int, Phrases, Phrases]  # line, text, concept


def faults(source: Source) -> list[Note]:
    """What is likely to give wrong answers."""
    checks = (_one_round, _resized, _nothing_returned, _no_effect, _endless, _unreachable, _traps)
    return _notes(source, [f for check in checks for n in ast.walk(source.tree) for f in check(n)])


def polish(source: Source) -> list[Note]:
    """What would make working code plainer."""
    checks = (_shadowing, _roundabout, _counting)
    return _notes(source, [f for check in checks for n in ast.walk(source.tree) for f in check(n)])


def _notes(source: Source, findings: list[Finding]) -> list[Note]:
    first = {in_english(finding[2]): finding for finding in reversed(findings)}
    return [source.note(*finding) for finding in sorted(first.values(), key=lambda one: one[0])]


def _leaves(steps: list[ast.stmt]) -> bool:
    last = steps[-1] if steps else None
    if isinstance(last, ast.If):
        return _leaves(last.body) and _leaves(last.orelse)
    return isinstance(last, ast.Return | ast.Break)


def _method(node: ast.AST | None, among: set[str]) -> tuple[str, str] | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)) if method in among:
            return name, method
    return None


def _one_round(node: ast.AST) -> Iterator[Finding]:
    if not (isinstance(node, ast.For | ast.While) and _leaves(node.body)):
        return
    if not any(isinstance(part, ast.Continue) for part in ast.walk(node)):
        exits = [n for n in ast.walk(node.body[-1]) if isinstance(n, ast.Return | ast.Break)]
        text = _(
            "Every way through the loop on line {line} leaves it, so it never gets past "
            "its first round. Which answer can you give only after the loop has finished?",
            line=node.lineno,
        )
        yield max(n.lineno for n in exits), text, _("returning from a loop")


def _resized(node: ast.AST) -> Iterator[Finding]:
    if not (isinstance(node, ast.For) and isinstance(node.iter, ast.Name)):
        return
    if any(isinstance(part, ast.Return | ast.Break) for part in ast.walk(node)):
        return  # a change is harmless just before the loop is left
    for part in ast.walk(node):
        call = _method(part, RESIZING)
        if isinstance(part, ast.Call) and call and call[0] == node.iter.id:
            text = _(
                "This changes the length of `{items}` while the loop on line {line} is "
                "going through it, so the loop can skip items or meet them twice. Could "
                "you loop over a copy, or build a new list?",
                items=call[0],
                line=node.lineno,
            )
            yield part.lineno, text, _("changing a list in a loop")


def _nothing_returned(node: ast.AST) -> Iterator[Finding]:
    if not isinstance(node, ast.Assign | ast.Return | ast.Call):
        return
    used = node.args if isinstance(node, ast.Call) else [node.value]
    for call in filter(None, (_method(value, IN_PLACE) for value in used)):
        text = _(
            "A list's `{method}` changes the list itself and gives back `None`, and that "
            "`None` is what this line uses. Call it on a line of its own, then use "
            "`{items}`.",
            method=call[1],
            items=call[0],
        )
        yield node.lineno, text, _("list methods that work in place")


def _no_effect(node: ast.AST) -> Iterator[Finding]:
    match node:
        case ast.Expr(value=ast.Attribute(attr=method)):
            text = _(
                "This names `{method}` but does not call it. A call needs round brackets.",
                method=method,
            )
            yield node.lineno, text, _("calling methods")
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            text = _("`==` only compares, so this line changes nothing. To store a value, use `=`.")
            yield node.lineno, text, _("assigning values")
        case ast.Expr(
            value=ast.BinOp() | ast.Call(func=ast.Name(id="sorted" | "reversed" | "list" | "tuple"))
        ):
            text = _("This works out a new value and then drops it. Store it or return it.")
            yield node.lineno, text, _("assigning values")


def _endless(node: ast.AST) -> Iterator[Finding]:
    if isinstance(node, ast.While) and (tested := set(names(node.test)) - BUILT_IN):
        inside = [part for step in node.body for part in ast.walk(step)]
        ways_out = (ast.Call, ast.Return, ast.Break, ast.Raise, ast.Delete, ast.Subscript)
        calls = any(isinstance(part, ast.Call) for part in ast.walk(node.test))
        unchanged = tested.isdisjoint(names(*node.body, stored=True))
        if unchanged and not calls and not any(isinstance(part, ways_out) for part in inside):
            text = _(
                "Nothing in this loop changes `{names}`, so once it starts it cannot end.",
                names="`, `".join(sorted(tested)),
            )
            yield node.lineno, text, _("while loops")


def _unreachable(node: ast.AST) -> Iterator[Finding]:
    for steps in (getattr(node, "body", None), getattr(node, "orelse", None)):
        if isinstance(steps, list):
            for step, after in zip(steps, steps[1:], strict=False):
                if isinstance(step, ast.Return) and not isinstance(after, ast.Pass | ast.Break):
                    text = _(
                        "This never runs: the `return` on line {line} ends the function.",
                        line=step.lineno,
                    )
                    yield after.lineno, text, _("return statements")


def _traps(node: ast.AST) -> Iterator[Finding]:
    match node:
        case ast.arguments(defaults=[*_, ast.List() | ast.Dict() as default]):
            text = _(
                "This default is made once and shared by every call, so it keeps what "
                "earlier calls put in it. Default to `None`, and make a new one inside "
                "the function."
            )
            yield default.lineno, text, _("default arguments")
        case ast.If(
            test=ast.BoolOp(
                op=ast.Or(), values=[ast.Compare(), ast.Constant() | ast.List() | ast.Tuple()]
            )
        ):
            text = _(
                "The value after `or` is judged alone, not compared. Write out both comparisons."
            )
            yield node.lineno, text, _("boolean operators")


def _shadowing(node: ast.AST) -> Iterator[Finding]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in BUILT_IN:
        text = _(
            "This name hides Python's own `{name}`. Choose one that says what it holds.",
            name=node.id,
        )
        yield node.lineno, text, _("variable names")


def _roundabout(node: ast.AST) -> Iterator[Finding]:
    match node:
        case ast.If(
            test=ast.Compare(),
            body=[ast.Return(value=ast.Constant(value=True))],
            orelse=[ast.Return(value=ast.Constant(value=False))],
        ):
            text = _("This comparison is already `True` or `False`, so you can return it directly.")
            yield node.lineno, text, _("boolean expressions")


def _counting(node: ast.AST) -> Iterator[Finding]:
    match node:
        case ast.For(
            target=ast.Name(id=index),
            iter=ast.Call(
                func=ast.Name(id="range"),
                args=[ast.Call(func=ast.Name(id="len"), args=[ast.Name(id=items)])],
            ),
        ):
            lookups = [
                part
                for part in ast.walk(node)
                if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Load)
                if [getattr(side, "id", "") for side in (part.value, part.slice)] == [items, index]
            ]
            used = list(names(*node.body))
            if lookups and len(lookups) == used.count(index) == used.count(items):
                text = _(
                    "`{index}` is used only to look up `{items}[{index}]`, so you can "
                    "loop over the items themselves: `for item in {items}`.",
                    index=index,
                    items=items,
                )
                yield node.lineno, text, _("for loops")
