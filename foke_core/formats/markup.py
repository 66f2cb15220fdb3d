"""Markdown into rich text."""

import html
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from foke_core.content.richtext import clean

# Pandoc's rule for single dollars, which keeps "$5 and $10" as text: no space just inside
# either sign, and no digit just after the closing one.
_MATHS = re.compile(
    r"\$\$(?P<dollars>(?:\\.|[^$\\]){1,5000})\$\$"
    r"|\$(?!\s)(?P<dollar>(?:\\.|[^$\\`]){1,2000})(?<!\s)\$(?!\d)"
    r"|\\\((?P<round>(?:[^\\]|\\[^()]){1,2000})\\\)"
    r"|\\\[(?P<square>(?:[^\\]|\\[^\[\]]){1,5000})\\\]",
    re.DOTALL,
)
_LONGEST_BLOCK = 40  # lines


def from_markdown(text: str) -> str:
    return clean(markdown_html(text))


def markdown_html(text: str) -> str:
    """Markdown as HTML that is not yet sanitised."""
    # On a Mac, a finger still on Option after typing # makes the next space a no-break one.
    return _parser().render(re.sub(r"(?m)^(#{1,6})\xa0", r"\1 ", text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.block.ruler.before("fence", "math_block", _find_maths_block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "math_inline", _find_maths)
    for kind in ("math_inline", "math_display", "math_block"):
        parser.add_render_rule(kind, _render_maths)
    return parser


def _find_maths_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, which could otherwise start lists or headings."""
    if not state.src.startswith(("$$", "\\["), state.bMarks[start] + state.tShift[start]):
        return False
    lines = state.getLines(start, min(end, start + _LONGEST_BLOCK), state.blkIndent, False).strip()
    found = _MATHS.match(lines.partition("\n\n")[0])
    if not found or not found.lastgroup or lines[found.end() :].partition("\n")[0].strip():
        return False
    if not silent:
        state.push("math_block", "", 0).content = found[found.lastgroup]
        state.line = start + found[0].count("\n") + 1
    return True


def _find_maths(state: StateInline, silent: bool) -> bool:
    found = _MATHS.match(state.src, state.pos, state.posMax)
    if not found or not found.lastgroup:
        return False
    if not silent:
        inline = found.lastgroup in ("dollar", "round")
        token = state.push("math_inline" if inline else "math_display", "", 0)
        token.content = found[found.lastgroup]
    state.pos = found.end()
    return True


def _render_maths(_renderer: Any, tokens: Sequence[Token], index: int, *_rest: Any) -> str:
    token = tokens[index]
    tex = html.escape(token.content.strip(), quote=False)
    if token.type == "math_inline":
        return rf"\({tex}\)"
    return rf"<p>\[{tex}\]</p>" if token.block else rf"\[{tex}\]"
