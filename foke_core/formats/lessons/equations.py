"""The equations of Word and PowerPoint (OMML) as TeX. The libraries for both leave them out."""

import re
import unicodedata
from typing import Any

from foke_core.formats.mathml import escape_tex

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_SHAPES = {
    "f": r"\frac{<num>}{<den>}",
    "sSup": "{<e>}^{<sup>}",
    "sSub": "{<e>}_{<sub>}",
    "sSubSup": "{<e>}_{<sub>}^{<sup>}",
    "sPre": "{}_{<sub>}^{<sup>}{<e>}",
    "rad": r"\sqrt[<deg>]{<e>}",
    "func": r"\mathrm{<fName>}\,<e>",
    "limLow": r"\underset{<lim>}{<e>}",
    "limUpp": r"\overset{<lim>}{<e>}",
    "bar": r"\overline{<e>}",
}
_ACCENTS = {
    **dict.fromkeys("\u0304\u0305", "bar"),
    **dict.fromkeys("\u20d7\u20d1", "vec"),
    **{"\u0303": "tilde", "\u0307": "dot", "\u0308": "ddot"},
}


def tex_of(element: Any) -> str:
    tag = str(element.tag).removeprefix(MATH)
    if tag == "t":
        # PowerPoint writes an italic x as a letter of its own, outside most fonts.
        letters = re.sub("[\U0001d400-\U0001d7ffℎ]", _plain_letter, element.text or "")
        return escape_tex(letters)
    children = [(str(child.tag).removeprefix(MATH), tex_of(child)) for child in element]
    named, rows = dict(children), [tex for name, tex in children if name in ("e", "mr")]
    shape = _SHAPES.get(tag)
    if tag == "f" and _setting(element, "type", "") == "noBar":
        shape = r"{<num> \atop <den>}"
    elif tag == "nary":
        shape = escape_tex(_setting(element, "chr", "∫")) + "_{<sub>}^{<sup>}<e>"
    elif tag == "acc":
        shape = rf"\{_ACCENTS.get(_setting(element, 'chr', ''), 'hat')}{{<e>}}"
    if shape:
        filled = re.sub(r"<(\w+)>", lambda slot: named.get(slot[1], ""), shape)
        return filled.replace(r"\sqrt[]", r"\sqrt")
    if tag == "d":
        signs = {"begChr": "(", "sepChr": "|", "endChr": ")"}
        opens, between, closes = (escape_tex(_setting(element, *sign)) for sign in signs.items())
        return rf"\left{opens or '.'}{between.join(rows)}\right{closes or '.'}"
    if tag in ("m", "eqArr"):
        return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
    return " & ".join(rows) if tag == "mr" else "".join(tex for _, tex in children)


def _setting(element: Any, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{MATH}{name}")
    return default if found is None else found.get(f"{MATH}val", "")[:5]


def _plain_letter(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])
