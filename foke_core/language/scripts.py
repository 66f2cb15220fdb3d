"""Accents, and the scripts that are written without spaces."""

import re
import unicodedata
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from foke_core.language.current import CHINESE, ENGLISH, language

HAN, KANA, THAI = "\u3400-\u9fff", "\u3040-\u30ff", "\u0e00-\u0e7f"
UNSPACED = HAN + KANA + THAI
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
LETTERS = re.compile(rf"[{UNSPACED}]+|[^\W\d_{UNSPACED}]+")
# Where there are no spaces, two characters stand for a word. Closing marks stay with theirs.
WORD = re.compile(rf"(?:[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+)[。？！，、”」）]*\s*")

_ACCENT = re.compile("[\u0300-\u036f]")
_ORDINAL = re.compile("(?<=第)(?:([二三四五六七八九]?)(十))?([一二三四五六七八九]?)")
_ROMAN = re.compile(
    r"^((?:tema|unidad|cap[ií]tulo|lecci[oó]n|m[oó]dulo|bloque)[\s_-]+)"
    r"(x{0,3})(ix|iv|v?i{0,3})(?<=[ivx])(?![a-zà-ÿ])",
    re.IGNORECASE | re.ASCII,
)
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


def folded(text: str) -> str:
    """In lower case and without accents, which people leave out on a phone."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.lower()))


def word_count(text: str) -> int:
    return len(text.split() if language() == ENGLISH else WORD.findall(text))


def split_run(run: str, *, parts_too: bool = False) -> list[str]:
    """The words of unspaced text. `parts_too` adds the shorter words within a long one."""
    if language() != CHINESE:  # with no dictionary, each pair of characters stands for a word
        return [run[i : i + 2] for i in range(max(len(run) - 1, bool(run)))]
    import rjieba

    if parts_too:
        return rjieba.cut_for_search(simplified(run))
    ends = accumulate(map(len, rjieba.cut(simplified(run))), initial=0)
    return [run[start:end] for start, end in pairwise(ends)]


def simplified(text: str) -> str:
    return _converter("t2s").convert(text)


def spellings_of(text: str) -> list[str]:
    """Simplified Chinese, and the same in traditional characters of both standards."""
    return [text, *(_converter(name).convert(text) for name in ("s2t", "s2tw"))]


@cache
def _converter(name: str) -> Any:
    from opencc import OpenCC

    return OpenCC(name)


def with_digits(name: str) -> str:
    """第十二章 as 第12章, and Tema XII as Tema 12, so that they sort."""

    def number(found: re.Match[str]) -> str:
        tens, units = ("零一二三四五六七八九".index(found[group] or "零") for group in (1, 3))
        return str(10 * (tens or bool(found[2])) + units or "")

    def roman(found: re.Match[str]) -> str:
        return f"{found[1]}{10 * len(found[2]) + _ROMAN_UNITS.index(found[3].lower())}"

    return _ROMAN.sub(roman, _ORDINAL.sub(number, name))
