"""The text of a question, in whatever markup its bank uses, as rich text."""

import html
import re
from dataclasses import dataclass
from urllib.parse import unquote

from foke_core.content.checks import BadQuestion, is_blank
from foke_core.content.richtext import clean, from_plain
from foke_core.content.translation import gettext as _
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.outline import printable
from foke_core.formats.lessons.web import Beside, read_fragment
from foke_core.formats.markup import markdown_html

MAX_TEXT = 200_000

# A browser would take the rest of "a<b" for a tag, and hide it.
_LESS_THAN = re.compile(r'<(?!!--|/?[a-zA-Z][\w:-]*+(?:\s(?:"[^"]*+"|[^<>"])*+)?/?>)')
_MEDIA = re.compile(r"<(?:img|math|iframe|video|script)\b", re.IGNORECASE)
_IMAGE = re.compile(r'<img\b[^<>]{0,2000}?src="([^"<>]*)"[^<>]*>')
_LINE_END = re.compile(r"(<pre\b.*?(?:</pre>|\Z)|<[^<>]*>\s*(?=<))|\n", re.DOTALL)


@dataclass(frozen=True)
class Texts:
    """Turns markup into rich text, and keeps the images that it uses."""

    contents: Contents
    beside: Beside

    def rich(self, text: str, markup: str = "html") -> str:
        """The markup is html, plain_text, markdown, or else HTML whose line ends count."""
        text = printable(text).strip()
        if not text:
            return ""
        if markup == "plain_text":
            text = from_plain(text)
        elif markup == "markdown":
            text = markdown_html(_bounded(text))
        else:
            text = _LESS_THAN.sub("&lt;", text)
            if markup != "html":
                text = _LINE_END.sub(lambda found: found[1] or "<br>", text)
        if _MEDIA.search(text) or text.count("<") > 500:  # the full reader also bounds nesting
            text = read_fragment(_IMAGE.sub(self._named, text), self.beside, self.contents)
        text = clean(_bounded(text))
        return "" if is_blank(text) else text

    def _named(self, image: re.Match[str]) -> str:
        """A question may make no sense without its picture, so a missing one leaves its name."""
        address = image[1]
        if re.match(r"\w+:", address) or self.beside.find(html.unescape(address)):
            return image[0]
        if re.search(r'(?:alt|data-equation-content)="[^"]', image[0]):
            return image[0]
        return f'<img src="" alt="{unquote(address.partition("?")[0].rpartition("/")[2])}">'


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise BadQuestion(
            _("One of its texts is longer than {most:,} characters.").format(most=MAX_TEXT)
        )
    return text
