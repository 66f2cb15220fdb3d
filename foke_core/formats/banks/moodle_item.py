"""The texts and images of one <question> element in Moodle XML."""

import base64
import html
from xml.etree.ElementTree import Element, tostring

from foke_core.content.checks import BadQuestion
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.rich import Texts
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.web import Beside


class Item:
    def __init__(self, element: Element, contents: Contents) -> None:
        self.element = element
        self.contents = contents
        self.files: dict[Element, dict[str, bytes]] = {}
        stem = element.find("questiontext")
        self.markup = "moodle_auto_format" if stem is None else stem.get("format", "")

    def rich(self, holder: Element | None, text: str | None = None) -> str:
        """A holder's text, or another text in the same markup and with the same files."""
        if holder is None:
            return ""
        if holder not in self.files:
            self.files[holder] = {
                f"{file.get('path', '')}{file.get('name', '')}".lstrip("/"): _decoded(
                    file.text or ""
                )
                for file in holder.findall("file")
            }
        texts = Texts(self.contents, Beside(self.files[holder]))
        markup = holder.get("format", self.markup)
        return texts.rich(text_of(holder) if text is None else text, markup)

    def old_style_image(self) -> str:
        """Before Moodle 2, a question's picture stood beside its text."""
        if encoded := self.element.findtext("image_base64", "").strip():
            return f'<p><img src="{self.contents.add_image(_decoded(encoded))}" alt=""></p>'
        address = html.escape(self.element.findtext("image", "").strip())
        markup = f'<p><img src="{address}" alt=""></p>' if address else ""
        return Texts(self.contents, Beside()).rich(markup)


def text_of(holder: Element | None) -> str:
    if holder is None:
        return ""
    inner = holder.find("text")
    if inner is None:
        return (holder.text or "").strip()
    # People who write the file by hand leave their HTML unescaped.
    tags = "".join(tostring(child, encoding="unicode") for child in inner)
    return f"{inner.text or ''}{tags}".strip()


def flag(element: Element, tag: str, default: bool = False) -> bool:
    text = text_of(element.find(tag)).lower()
    return text not in ("0", "false") if text else default


def _decoded(encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded)
    except ValueError:
        raise BadQuestion(_("One of its images is damaged.")) from None
