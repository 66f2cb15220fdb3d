"""Rich text in a text box: plain words where they can say it all, and HTML where they cannot."""

import html
import re
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from foke_core.content.checks import BadQuestion
from foke_core.content.errors import BadFile
from foke_core.content.richtext import clean
from foke_core.formats.banks.rich import MAX_TEXT, Texts
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.web import Beside

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Only a little of Markdown: the rest would change 2*3*4, "- 5" and "> 0".
_PLAIN = MarkdownIt("zero", {"breaks": True}).enable(["newline", "backticks", "fence", "image"])
_HTML = re.compile(r"<(?:p|div|pre|table|ul|ol|h[1-6]|blockquote|figure)[\s>]")
_UNDO = (
    (r'<pre><code(?: class="language-([^"]+)")?>([^<]*)</code></pre>\s*', "```\\1\n\\2```\n\n"),
    (r'<img src="([^"]*)" alt="([^"]*)">', r"![\2](\1)"),
    (r"</?code>", "`"),
    (r"<br>\n?", "\n"),
    (r"</p>\s*", "\n\n"),
    (r"<p>|</?div>", ""),
)


def from_html(markup: str) -> str:
    try:
        return Texts(Contents(), Beside()).rich(markup)
    except (BadQuestion, BadFile) as error:
        raise forms.ValidationError(str(error)) from None


def from_source(source: str) -> str:
    if _HTML.match(source):
        if "data:image" in source:
            raise forms.ValidationError(_("Add pictures with “Add a picture”, below the question."))
        return from_html(source)
    rich = from_html(_PLAIN.render(source))
    one_paragraph = rich.startswith("<p>") and rich.endswith("</p>") and rich.count("<p>") == 1
    return rich[3:-4] if one_paragraph else rich


def to_source(rich: str) -> str:
    source = rich
    for pattern, replacement in _UNDO:
        source = re.sub(pattern, replacement, source)
    source = html.unescape(source).strip()
    if not _HTML.match(source) and _shape(clean(_PLAIN.render(source))) == _shape(rich):
        return source
    return rich if _HTML.match(rich) else f"<div>{rich}</div>"


def add_picture(source: str, address: str, description: str) -> str:
    if _HTML.match(source):
        return f'{source}\n<p><img src="{address}" alt="{html.escape(description)}"></p>'
    description = description.translate(str.maketrans("[]`", "()'"))
    return f"{source}\n\n![{description}]({address})"


def _shape(rich: str) -> str:
    """What a reader would see, which a paragraph's wrapping does not change."""
    return re.sub(r"(?:</?(?:p|div)>\s*)+|(?<=<br>)\n|(?<=</pre>)\s*", "\n", rich).strip()


class SourceField(forms.CharField):
    def __init__(
        self, label: "StrOrPromise", rows: int = 2, required: bool = False, **options: Any
    ) -> None:
        widget = forms.Textarea(attrs={"rows": rows})
        super().__init__(label=label, required=required, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n")
        if len(text) > MAX_TEXT:
            raise forms.ValidationError(
                _("Keep this under {limit:,} characters.").format(limit=MAX_TEXT)
            )
        return text


def rich_from(source: str, before: str) -> str:
    """What was typed as rich text. A text that was left alone stays exactly as it was."""
    return before if source == to_source(before) else from_source(source)
