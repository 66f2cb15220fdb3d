"""Lessons written in HTML, Markdown or plain text."""

import base64
import binascii
import posixpath
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

import lxml.etree
import lxml.html

from foke_core.content.errors import BadFile
from foke_core.content.richtext import IMAGE_SCHEME, from_plain
from foke_core.content.translation import gettext
from foke_core.formats import limits
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.outline import (
    check_length,
    cut_at_headings,
    make_document,
    printable,
)
from foke_core.formats.markup import markdown_html
from foke_core.formats.mathml import to_tex

_EMBEDDED_IMAGE = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=]+)")
_FRONT_MATTER = re.compile(r"\A\s*---\n(\w[\w-]*:.*?)\n---[ \t]*\n", re.DOTALL)
_FENCED_DIV = re.compile(r"^:{3,}[ \w{}.-]*$", re.MULTILINE)
_IMAGE_ALT = re.compile(r"!\[\]\(([^()\s]+)\)\{alt=['\"]([^{}\[\]]*)['\"]\}")
_REMOTE = re.compile(r"https?://", re.IGNORECASE)
# What Moodle and Canvas put before the path of a file that is in the same export.
_FILE_BASE = re.compile(r"^(?:@@PLUGINFILE@@|\$IMS[-_]CC[-_]FILEBASE\$)/")
_NOT_TITLES = {"", "about", "introduction", "overview", "contents", "untitled", "document"}
_NOT_CONTENT = "//nav|//footer|//script|//style|//template|//button|//*[@hidden]"


class Beside(NamedTuple):
    """The files that came with a page, which it may use as images."""

    files: Mapping[str, bytes] = {}
    folder: str = ""  # the page's own

    def find(self, address: str) -> bytes | None:
        path, based = _FILE_BASE.subn("", unquote(address.partition("?")[0]))
        folders = [self.folder, "web_resources"] if based else [self.folder]
        paths = (posixpath.normpath(posixpath.join(folder, path)) for folder in folders)
        return next((self.files[path] for path in paths if path in self.files), None)


def read_html(name: str, text: str, beside: Beside, title: str = "") -> Contents:
    contents = Contents()
    page = _prepared(text, beside, contents)
    body = next(page.iter("main"), None)
    sections = cut_at_headings(body if body is not None else next(page.iter("body"), page))
    headed = [section for section in sections if section.heading]
    top = headed[0].heading if headed and headed[0].level == 1 else ""
    titles = [title, top, page.findtext("head/title") or "", headed[0].heading if headed else ""]
    title = next((t for t in titles if t.strip().casefold() not in _NOT_TITLES), "")
    contents.documents.append(make_document(name, title, sections))
    return contents


def read_markdown(name: str, text: str, beside: Beside) -> Contents:
    embedded = Contents()
    text, title = _lift_images(text, embedded), ""
    if front := _FRONT_MATTER.match(text):
        named = re.search(r"^title:(.*)", front[1], re.MULTILINE)
        text, title = text[front.end() :], named[1].strip(" '\"") if named else ""
    # Pandoc's boxes and image descriptions would otherwise show as stray marks.
    text = _IMAGE_ALT.sub(r"![\2](\1)", _FENCED_DIV.sub("", text))
    contents = read_html(name, markdown_html(text), beside, title)
    contents.images |= embedded.images
    return contents


def read_plain(name: str, text: str) -> Contents:
    check_length(len(text))
    paragraphs = (f"<p>{from_plain(part)}</p>" for part in re.split(r"\n\s*\n", text))
    return read_html(name, "".join(paragraphs), Beside())


def read_fragment(text: str, beside: Beside, contents: Contents) -> str:
    """A piece of HTML, not yet sanitised, whose images are kept in `contents`."""
    page = _prepared(f"<body>{text}</body>", beside, contents)
    return lxml.html.tostring(page, encoding="unicode")


def _prepared(text: str, beside: Beside, contents: Contents) -> Any:
    page = _parse(_lift_images(text, contents))
    _keep_maths(page)
    for element in page.xpath(_NOT_CONTENT):
        if element.getparent() is not None:
            element.drop_tree()
    _link_players(page)
    for image in list(page.iter("img")):
        _keep_image(image, beside, contents)
    return page


def _lift_images(text: str, contents: Contents) -> str:
    def lift(found: re.Match[str]) -> str:
        try:
            return contents.add_image(base64.b64decode(found[1]))
        except binascii.Error:
            return ""

    text = _EMBEDDED_IMAGE.sub(lift, text)
    check_length(len(text))
    return text


def _parse(text: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = lxml.html.document_fromstring(printable(text).encode(), parser)
    except lxml.etree.ParserError as error:
        raise BadFile(gettext("It has no text.")) from error
    depth = 0
    for event, _ in lxml.etree.iterwalk(page, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > limits.MARKUP_DEPTH:
            raise BadFile(
                gettext("The page is nested more than {most} levels deep.").format(
                    most=limits.MARKUP_DEPTH
                )
            )
    return page


def _keep_maths(page: Any) -> None:
    """Editors keep a formula's TeX beside its picture or MathML."""
    for formula in page.xpath("//img[@data-equation-content]|//math|//script[@type='math/tex']"):
        tex = formula.get("data-equation-content") or formula.get("alttext")
        tex = tex or formula.findtext(".//annotation")
        tex = tex or (to_tex(formula) if len(formula) else formula.text)
        if tex and tex.strip():
            _replace(formula, "span", rf"\({tex.strip()}\)")


def _link_players(page: Any) -> None:
    for player in list(page.iter("iframe", "video")):
        address = next(iter(player.xpath("@src|source/@src")), "")
        address = f"https:{address}" if address.startswith("//") else address
        if _REMOTE.match(address):
            _replace(player, "a", player.get("title") or address)
            player.set("href", printable(address))


def _keep_image(image: Any, beside: Beside, contents: Contents) -> None:
    source = image.get("src", "")
    if data := beside.find(source):
        image.set("src", contents.add_image(data))
    elif not (_REMOTE.match(source) or source.startswith(f"{IMAGE_SCHEME}:")):
        description = image.get("alt", "").strip()
        _replace(image, "em", f"[Image: {description}]" if description else "")


def _replace(element: Any, tag: str, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = tag, printable(text)
