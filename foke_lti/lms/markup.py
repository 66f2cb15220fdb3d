"""HTML that an LMS composed for a browser with its own session."""

from typing import Any
from urllib.parse import unquote, urlsplit

import lxml.html

from foke_core.content.richtext import clean, plain_text
from foke_core.formats.lessons.outline import printable


def parse(markup: str) -> Any:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
    return lxml.html.document_fromstring(f"<body><div>{printable(markup)}".encode(), parser).body


def rich(element: Any) -> str:
    """Its content as rich text. A picture would need a sign-in, so its description stays."""
    for image in list(element.iter("img")):
        tex, description = image.get("data-equation-content"), image.get("alt", "").strip()
        image.clear(keep_tail=True)
        image.tag = "span"
        image.text = rf"\({tex}\)" if tex else f"[{description}]" if description else ""
    for wrapper in element.xpath(".//span|.//a"):
        wrapper.drop_tag()
    while len(element) == 1 and element[0].tag == "div" and not (element.text or "").strip():
        element[0].drop_tag()
    element.tag = "body"
    return clean(lxml.html.tostring(element, encoding="unicode", with_tail=False))


def rich_text(markup: str) -> str:
    return rich(parse(markup))


def words(markup: str) -> str:
    return plain_text(rich_text(markup))


def verbatim(markup: str) -> str:
    """Its words with their indentation, as code needs."""
    body = parse(markup)
    for element in body.iter("p", "div", "br", "li", "pre"):
        element.tail = "\n" + (element.tail or "").lstrip("\r\n")
    return body.text_content().replace("\xa0", " ").strip("\n")


def pictures(element: Any) -> list[str]:
    sources = element.xpath(".//img[not(@data-equation-content)]/@src")
    return sorted(unquote(urlsplit(source).path.rpartition("/")[2])[:200] for source in sources)
