"""MathML that came without its TeX, as TeX."""

import re
from typing import Any

_SHAPES = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{{{0}}}^{{{1}}}",
    "msub": "{{{0}}}_{{{1}}}",
    "msubsup": "{{{0}}}_{{{1}}}^{{{2}}}",
    "munderover": "{{{0}}}_{{{1}}}^{{{2}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "semantics": "{0}",
}


def to_tex(element: Any) -> str:
    inner = [to_tex(child) for child in element]
    if element.tag in _SHAPES:
        return _SHAPES[element.tag].format(*inner, "", "", "")
    if element.tag == "msqrt":
        return rf"\sqrt{{{' '.join(inner)}}}"
    if element.tag == "mfenced":
        opens, closes = escape_tex(element.get("open", "(")), escape_tex(element.get("close", ")"))
        return f"{opens}{', '.join(inner)}{closes}"
    if element.tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(inner) + r"\end{matrix}"
    if inner:
        return (" & " if element.tag == "mtr" else " ").join(inner)
    text = escape_tex((element.text or "").strip())
    is_word = element.tag == "mtext" or (element.tag == "mi" and len(text) > 1)
    return rf"\text{{{text}}}" if is_word else text


def escape_tex(text: str) -> str:
    return re.sub(r"[{}%&#_$]", r"\\\g<0>", text)
