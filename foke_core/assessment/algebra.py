"""Whether two expressions are equal, found by comparing their values at many fixed points."""

import math
import random
import statistics

from foke_core.content.formula import Formula

POINTS = 60
ENOUGH = 5  # points at which both have a value
REACHES = (12, 2000)  # the far one is for expressions such as sqrt(x - 50)


def equivalent(given: list[Formula], expected: list[Formula]) -> bool:
    """Expressions must be equal. One equation may be a rearranged multiple of the other."""
    if len(given) != len(expected):
        return False
    for reach in REACHES:
        pairs = _samples(given, expected, reach)
        if len(pairs) >= ENOUGH:
            break
    else:
        return False
    if len(expected) == 2:
        factor = statistics.median([a / b for a, b in pairs if b] or [1])
        if abs(factor) < 1e-9:  # x = x holds everywhere, and says nothing
            return False
        pairs = [(a / factor, b) for a, b in pairs]
    # Near a root, rounding errors are large beside the value but small beside its usual size.
    usual = statistics.median(abs(b) for _, b in pairs) or 1
    return all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-11 * usual) for a, b in pairs)


def _samples(
    given: list[Formula], expected: list[Formula], reach: float
) -> list[tuple[float, float]]:
    names = sorted({name for side in given + expected for name in side.variables})
    chance = random.Random(0)
    pairs = []
    for index in range(POINTS):
        signs = (1,) if index % 3 == 0 else (1, -1)  # roots and logarithms need all positive
        point = {
            name: chance.choice(signs) * 0.1 * (10 * reach) ** chance.random() for name in names
        }
        pair = _value(given, point), _value(expected, point)
        if all(map(math.isfinite, pair)):
            pairs.append(pair)
    return pairs


def _value(sides: list[Formula], point: dict[str, float]) -> float:
    return sides[0].value(point) - sum(side.value(point) for side in sides[1:])
