"""Small things that turn an answer round, which the language models hardly notice."""

import re

_SIGN = re.compile(
    r"(?<![-<>=])[<>](?![<>])|[≤≥]"
    r"|(?:(?<![\w)\]])-|\b(?:minus|negative) )?(?<![\w.])\d+(?:\.\d+)?"
    r"|\b(?:left|right|positive|negative|(?:in)?dependent)\b"
)
_SAME = {"≤": "<", "≥": ">"}
_PAIRS = {"<": ">", "left": "right", "positive": "negative", "dependent": "independent"}
_OPPOSITE = _PAIRS | {other: one for one, other in _PAIRS.items()}


def signs(text: str) -> set[str]:
    """Its comparisons, directions and signed numbers."""
    found = _SIGN.findall(re.sub("[−–]", "-", text.casefold()))
    return {re.sub(r"^\w+ ", "-", _SAME.get(one, one)) for one in found}


def reverses(answer: str, point: str) -> bool:
    """It has the opposite of one of the point's signs, and not that sign."""
    given, wanted = signs(answer), signs(point)
    return any(_opposite(sign) in given - wanted for sign in wanted - given)


def _opposite(sign: str) -> str:
    return _OPPOSITE.get(sign) or (sign[1:] if sign[0] == "-" else f"-{sign}")
