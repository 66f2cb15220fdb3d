"""Everything that a formula can call. Each takes floats, so none can run for long."""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

Function = tuple[Callable[..., float], int, int]  # with its fewest and most arguments


def round_half_up(value: float, places: float = 0) -> float:
    """Round as people and both LMSs do: 2.5 is 3, and 1.005 is 1.01."""
    shift = max(-300, min(300, int(places)))
    scaled = Decimal(f"{value:.15g}").scaleb(shift)
    return float(scaled.to_integral_value(ROUND_HALF_UP).scaleb(-shift))


def _unary(**functions: Callable[..., float]) -> dict[str, Function]:
    return {name: (function, 1, 1) for name, function in functions.items()}


OPERATORS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "%": lambda a, b: math.fmod(math.trunc(a), math.trunc(b)),  # on whole numbers, as in PHP
}

_SHARED = _unary(
    abs=abs,
    **{
        name: getattr(math, name)
        for name in ("sqrt", "exp", "sin", "cos", "tan", "asin", "acos", "atan")
    },
    sinh=math.sinh,
    cosh=math.cosh,
    tanh=math.tanh,
    ln=math.log,
    log10=math.log10,
)

ALGEBRA_FUNCTIONS = _SHARED | _unary(
    log=math.log10,
    arcsin=math.asin,
    arccos=math.acos,
    arctan=math.atan,
    sec=lambda x: 1 / math.cos(x),
    csc=lambda x: 1 / math.sin(x),
    cot=lambda x: 1 / math.tan(x),
)

FORMULA_FUNCTIONS: dict[str, Function] = {
    **_SHARED,
    **_unary(
        ceil=math.ceil,
        floor=math.floor,
        deg2rad=math.radians,
        rad2deg=math.degrees,
        asinh=math.asinh,
        acosh=math.acosh,
        atanh=math.atanh,
        expm1=math.expm1,
        log1p=math.log1p,
    ),
    "log": (math.log, 1, 2),  # natural unless given a base, as in Moodle
    "round": (round_half_up, 1, 2),
    "pow": (math.pow, 2, 2),
    "fmod": (math.fmod, 2, 2),
    "atan2": (math.atan2, 2, 2),
    "min": (min, 2, 100),
    "max": (max, 2, 100),
}

GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "theta": "θ", "lambda": "λ", "omega": "ω"}
