"""A small parser for arithmetic. Text becomes a list of steps on floats, and is never run as code.

An author's formula names its variables {x}, as Moodle does. In algebra, each letter is a variable
and a product needs no sign: 2xy, 3(x+1), sin x.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from foke_core.content.functions import ALGEBRA_FUNCTIONS, FORMULA_FUNCTIONS, GREEK, OPERATORS
from foke_core.content.numbers import with_points
from foke_core.content.translation import gettext as _

MAX_LENGTH = 1000
MAX_DEPTH = 50

VARIABLE = r"\{([^\W\d][\w \-]{0,60})\}"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_WORDS = "|".join(sorted([*ALGEBRA_FUNCTIONS, *GREEK, "pi"], key=len, reverse=True))
_FORMULA_TOKEN = re.compile(rf"{_NUMBER}(?:[eE][-+]?[0-9]+)?|{VARIABLE}|\w+|\*\*|\S")
_ALGEBRA_TOKEN = re.compile(rf"{_NUMBER}|(?i:{_WORDS})|[^\W\d_]_[a-zA-Z0-9]|\*\*|\S")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": " pi ", "√": " sqrt "}
    | {"[": "(", "]": ")"}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

Step = float | str | tuple[Callable[..., float], int]  # a number, a variable, or a call


class BadFormula(ValueError):
    """The message says what is wrong, to whoever typed it."""


@dataclass(frozen=True)
class Formula:
    steps: tuple[Step, ...]

    @property
    def variables(self) -> set[str]:
        return {step for step in self.steps if isinstance(step, str)}

    def value(self, values: Mapping[str, float]) -> float:
        """The result, or NaN where there is none, as for 1/0."""
        stack: list[float] = []
        try:
            for step in self.steps:
                if isinstance(step, tuple):
                    function, count = step
                    start = len(stack) - count
                    stack[start:] = [float(function(*stack[start:]))]
                else:
                    stack.append(values[step] if isinstance(step, str) else step)
        except (ArithmeticError, ValueError):
            return math.nan
        return stack[0] if math.isfinite(stack[0]) else math.nan


def parse_formula(text: str) -> Formula:
    return _Parser(text, algebra=False).formula()


def parse_algebra(text: str) -> list[Formula]:
    """An expression, or the two sides of an equation."""
    if text.count("=") > 1:
        raise BadFormula(_("there is more than one = sign"))
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda m: f"^({m[0].translate(_RAISED)})", text)
    return [_Parser(side, algebra=True).formula() for side in with_points(text).split("=")]


class _Parser:
    def __init__(self, text: str, *, algebra: bool) -> None:
        if len(text) > MAX_LENGTH:
            raise BadFormula(_("it is longer than {most} characters").format(most=MAX_LENGTH))
        pattern = _ALGEBRA_TOKEN if algebra else _FORMULA_TOKEN
        self.tokens = [match[0] for match in pattern.finditer(text.translate(_SIGNS))][::-1]
        self.algebra = algebra
        self.functions = ALGEBRA_FUNCTIONS if algebra else FORMULA_FUNCTIONS
        self.steps: list[Step] = []
        self.depth = 0
        self.in_bars = False

    def formula(self) -> Formula:
        self.sum()
        if self.tokens:
            raise BadFormula(_("“{token}” is not expected there").format(token=self.next))
        return Formula(tuple(self.steps))

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def close(self, sign: str) -> None:
        if not self.take(sign):
            raise BadFormula(_("“{sign}” is missing").format(sign=sign))

    def apply(self, sign: str) -> None:
        self.steps.append((OPERATORS[sign], 2))

    def sum(self) -> None:
        self.product()
        while sign := self.take("+", "-"):
            self.product()
            self.apply(sign)

    def product(self) -> None:
        self.signed()
        signs = ("*", "/") if self.algebra else ("*", "/", "%")
        while sign := self.take(*signs) or self.unwritten_times():
            self.signed()
            self.apply(sign)

    def unwritten_times(self) -> str:
        # A number never follows without a sign: "x2" and "1 1/2" mean something else.
        opens = self.next == "(" or (self.next == "|" and not self.in_bars)
        return "*" if self.algebra and (opens or self.next[:1].isalpha()) else ""

    def signed(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BadFormula(_("it is nested too deeply"))
        if sign := self.take("+", "-"):
            self.steps.append(0.0)
            self.signed()
            self.apply(sign)
        else:
            self.atom()
            self.exponent()
        self.depth -= 1

    def exponent(self) -> None:
        if self.take("^", "**"):
            self.signed()
            self.apply("^")

    def atom(self) -> None:
        if not self.tokens:
            raise BadFormula(_("it ends too soon"))
        token = self.tokens.pop()
        word = token.lower()
        if re.match(_NUMBER, token) and token.isascii():
            self.steps.append(float(token))
        elif token == "(":
            self.enclosed(")")
        elif token == "|" and self.algebra:
            self.enclosed("|")
            self.steps.append((abs, 1))
        elif word in self.functions:
            self.call(word)
        elif word == "pi" or token == "e":
            if not self.algebra and self.take("("):
                self.close(")")
            self.steps.append(math.pi if word == "pi" else math.e)
        elif self.algebra and token[0].isalpha():
            self.steps.append(GREEK.get(word, token))
        elif name := re.fullmatch(VARIABLE, token):
            self.steps.append(name[1])
        else:
            raise BadFormula(_("“{token}” is not expected there").format(token=token))

    def enclosed(self, end: str) -> None:
        outside, self.in_bars = self.in_bars, end == "|"
        self.sum()
        self.close(end)
        self.in_bars = outside

    def call(self, name: str) -> None:
        function, fewest, most = self.functions[name]
        count = 1
        if self.take("("):
            self.sum()
            while self.take(","):
                self.sum()
                count += 1
            self.close(")")
        elif self.algebra:
            self.signed()
            if self.next[:1].isalpha() and self.next.lower() not in self.functions:
                raise BadFormula(_("brackets must show what {name} applies to").format(name=name))
        else:
            raise BadFormula(_("“(” is missing after {name}").format(name=name))
        if not fewest <= count <= most:
            raise BadFormula(_("{name} has the wrong number of values").format(name=name))
        self.steps.append((function, count))
