"""Formulas reduced to their form, so that 3x + 5 = 11 and 2y + 7 = 9 look alike."""

import re
from collections.abc import Iterator

from foke_core.language.cues import NEVER, Cue
from foke_core.language.current import SPANISH, language
from foke_core.language.scripts import UNSPACED, word_count

LONGEST_RUN = 6  # symbols

_LAYOUT = re.compile(
    r"\\(?:left|right|displaystyle|text\w*|math(?:rm|it|bf)|operatorname|q?quad)(?![a-z])"
    r"|\\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]+\})?|\\[,;! ]|&"
)
_DELIMITER = re.compile(r"\$\$|\\[()\[\]]")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_]{3,}|\n|[^\s{}$]")
_SHORT_WORD = re.compile(r"\b(?:of|to|in|is|an|as|at|be|if|it|on|or|we|do|no|so|up|he)\b", re.I)
# What a formula would otherwise take for its letters.
FOREIGN_PROSE = Cue(
    NEVER,
    es=r"\b(?:de|la|el|en|un|es|se|al|su|lo|si|sí|ni|le|ha)\b|[¿¡]",
    zh=rf"[{UNSPACED}，。；：？！、“”（）]+",
)
_DECIMAL_COMMA = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d)")
_SYMBOL = re.compile(r"[\\^=+<>/*()]|-\s*\d")
_SAME = {
    "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", r"\cdot": "*", r"\times": "*",
    r"\div": "÷", r"\dfrac": r"\frac", "√": r"\sqrt", ">": "<", "≤": "<", "≥": "<",
    r"\le": "<", r"\leq": "<", r"\ge": "<", r"\geq": "<", r"\lt": "<", r"\gt": "<",
}  # fmt: skip


def without_layout(text: str) -> str:
    """The text without the TeX that only arranges it."""
    return _DELIMITER.sub("", _LAYOUT.sub(" ", text))


def with_decimal_points(text: str) -> str:
    """A Spanish lesson writes 2,5 for the 2.5 of a question's key."""
    return _DECIMAL_COMMA.sub(".", text) if language() == SPANISH else text


def formula_share(text: str) -> float:
    """Near 0 for prose, whose odd bracket or number is no formula; near 1 for bare algebra."""
    density = len(_SYMBOL.findall(without_layout(text))) / (word_count(text) + 3)
    return density / (density + 0.15)


def forms(text: str) -> list[str]:
    """Each formula's form, and each run of symbols within it."""
    found = []
    for formula in _formulas(text):
        symbols = ["<s>", *formula, "</s>"]
        found.append(" ".join(symbols))
        for length in range(1, LONGEST_RUN + 1):
            found += [" ".join(symbols[i : i + length]) for i in range(len(symbols) - length + 1)]
    return found


def _formulas(text: str) -> Iterator[list[str]]:
    formula: list[str] = []
    letters: dict[str, str] = {}
    text = FOREIGN_PROSE().sub("\n", without_layout(text))
    for token in [*_TOKEN.findall(_SHORT_WORD.sub("\n", text)), "\n"]:
        if token in "\n.:;?" or (len(token) > 1 and token.isalpha()):
            if len(formula) > 1:
                yield formula
            formula, letters = [], {}
        elif token[0].isdigit():
            telling = token == "0" or (token == "2" and formula[-1:] == ["^"])
            formula.append(token if telling else "1.5" if "." in token else "1")
        elif token.isalpha():
            formula.append(letters.setdefault(token, "y" if letters else "x"))
        else:
            formula.append(_SAME.get(token, token))
