"""A student's program as text and as a tree. Nothing here runs it."""

import ast
import re
import warnings
from collections.abc import Iterator
from textwrap import dedent

from foke_core.assessment.phrases import Phrases
from foke_core.assessment.values import Note


def runnable(code: str) -> str:
    """Without what pasting and saving add, so that those fail no test. Lines keep their numbers."""
    code = code.encode(errors="replace").decode().replace("\0", "").removeprefix("\ufeff")
    code = re.sub(r"\r\n?", "\n", code)
    code = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), code)
    if re.match(r"\n*[ \t]+\S", code):
        code = re.sub(r"\A(\n*)[ \t]+", r"\1", dedent(code))
    return code


class Source:
    def __init__(self, code: str) -> None:
        self.lines = re.split(r"\r\n|\r|\n", code.removeprefix("\ufeff"))
        self.text, self.tree, self.error = runnable(code), ast.Module([], []), None
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(self.text, "homework.py", "exec", dont_inherit=True)
                self.tree = ast.parse(self.text)
        except SyntaxError as error:
            self.error = error
        except (ValueError, RecursionError, MemoryError):
            self.error = SyntaxError("it is nested too deeply, or is not plain text")
        self.functions = {n.name: n for n in self.tree.body if isinstance(n, ast.FunctionDef)}

    def note(self, line: int | None, text: Phrases, concept: Phrases) -> Note:
        if not line or line > len(self.lines):
            return Note.saying(text, concept)
        return Note.saying(text, concept, line=line, quote=self.quote(line))

    def quote(self, line: int | None) -> str:
        return self.lines[line - 1].strip()[:200] if line and line <= len(self.lines) else ""

    def function_at(self, line: int | None) -> ast.FunctionDef | None:
        spans = ((f, range(f.lineno, (f.end_lineno or 0) + 1)) for f in self.functions.values())
        return next((function for function, lines in spans if line in lines), None)

    def statement_at(self, line: int | None) -> ast.stmt | None:
        found = (n for n in ast.walk(self.tree) if isinstance(n, ast.stmt) and n.lineno == line)
        return [None, *found][-1]


def names(*nodes: ast.AST, stored: bool = False) -> Iterator[str]:
    """The variables that the nodes mention, or only those that they give a value."""
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.Name) and not (stored and isinstance(part.ctx, ast.Load)):
            yield part.id
        elif isinstance(part, ast.arg):
            yield part.arg


def is_unwritten(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(step, ast.Pass)
        or (isinstance(step, ast.Return) and step.value is None)
        or (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
        for step in function.body
    )


def code_span(text: str, most: int = 120) -> str:
    return f"`{text if len(text) <= most else text[: most - 1] + '…'}`"
