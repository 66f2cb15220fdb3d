import re
from collections.abc import Iterable

from django import template
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from foke_core.assessment.phrases import worded
from foke_lti.homework.models import Homework
from foke_lti.homework.notes import Block

register = template.Library()
register.filter("worded", worded)
OUTCOMES = {
    "pass": pgettext_lazy("test", "Passed"),
    "wrong": _("Wrong answer"),
    "timeout": _("Too slow"),
    "memory": _("Out of memory"),
    "output": _("Printed too much"),
    "crash": pgettext_lazy("test", "Stopped"),
}


@register.filter
def number(value: float) -> str:
    return f"{round(value, 2):g}"


@register.filter
def points_of(share: float, homework: Homework) -> str:
    return number(share * homework.points)


@register.filter
def outcome(name: str) -> str:
    return str(OUTCOMES.get(name, name))


@register.filter
def with_code(text: str) -> SafeString:
    """With what is between backticks set as code."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def numbered(code: str) -> SafeString:
    coloured = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    # Pygments has escaped the code, and ends its spans at each line's end.
    rows = ((mark_safe(line),) for line in coloured.removesuffix("\n").split("\n"))
    return format_html_join("", '<span class="line">{}\n</span>', rows)


@register.filter
def quoted_in(text: str, blocks: Iterable[Block]) -> SafeString:
    """With the words that the feedback quotes picked out."""
    quotes = {note.quote for block in blocks for note in block.notes if note.quote}
    pattern = "|".join(map(re.escape, sorted(quotes, key=len, reverse=True))) or "(?!)"
    parts = map(escape, re.split(f"({pattern})", text))
    return mark_safe("".join(f"<mark>{p}</mark>" if n % 2 else p for n, p in enumerate(parts)))
