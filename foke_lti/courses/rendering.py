"""Rich text as the browser shows it: TeX becomes MathML and code is highlighted, on the server."""

import html
import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from foke_core.content.richtext import IMAGE_SCHEME, clean, plain_text

LONGEST_FORMULA = 4000

# Tags come before maths, so that a formula inside an attribute or inside code is left alone.
_INSIDE = rf"(?:[^<]|<br>){{1,{LONGEST_FORMULA}}}?"
_PIECE = re.compile(
    r'<pre><code class="language-(?P<language>[^"]+)">(?P<code>[^<]*)</code></pre>'
    r"|<(?P<literal>pre|code)\b.*?</(?P=literal)>"
    r'|(?P<tag><[a-z](?:"[^"]*"|[^">])*>)'
    rf"|\\\((?P<inline>{_INSIDE})\\\)"
    rf"|\\\[(?P<block>{_INSIDE})\\\]"
    rf"|\$\$(?P<dollars>{_INSIDE})\$\$",
    re.DOTALL,
)
_MATHML = nh3.Cleaner(
    tags={
        *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot"),
        *("mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd"),
        *("mtext", "mtr", "munder", "munderover"),
    },
    attributes={
        "*": {
            *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
            *("mathvariant", "maxsize", "minsize", "notation", "scriptlevel", "stretchy", "width"),
        }
    },
)


@lru_cache(maxsize=1024)
def render(rich: str) -> SafeString:
    return mark_safe(_PIECE.sub(_render_piece, clean(rich)))


def _render_piece(piece: re.Match[str]) -> str:
    if piece["language"]:
        return _code(piece["code"], piece["language"])
    if tag := piece["tag"]:
        if tag.startswith("<a "):
            # The LMS's frame is no place for another site.
            return f'<a target="_blank" hx-boost="false" {tag[3:]}'
        # visit.js fetches the image, since a frame may have no cookie to send with it.
        return tag.replace(f' src="{IMAGE_SCHEME}:', ' data-image="')
    if tex := piece["inline"] or piece["block"] or piece["dollars"]:
        # A line's end matters in TeX: it ends a comment.
        return _maths(plain_text(tex.replace("\n", "<br>")), block=bool(piece["block"]))
    return piece[0]


def _code(escaped: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        coloured = escaped
    else:
        coloured = highlight(html.unescape(escaped), lexer, HtmlFormatter(nowrap=True))
    return f'<pre tabindex="0"><code>{coloured}</code></pre>'


@lru_cache(maxsize=8192)
def _maths(tex: str, *, block: bool) -> str:
    try:
        return _MATHML.clean(convert(tex, display="block" if block else "inline"))
    except Exception:  # The converter's errors share no base class.
        return f"<code>{html.escape(tex)}</code>"
