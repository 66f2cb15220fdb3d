"""The figures, worked examples and videos of a lesson, which a tutor can point to."""

import html
import re
from collections.abc import Iterator

from foke_core.content.document import Resource, Section
from foke_core.content.richtext import plain_text

_IMAGE = re.compile(r'<img((?: [a-z]+="[^"]*")+)>')
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.{0,500}?)</a>', re.DOTALL)
_ADDRESS = re.compile(r"https?://[^\s<>\"]*[\w/=-]")
_VIDEO = re.compile(
    r"https?://(?:[\w-]+\.)*(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:watch|embed|shorts|live)"
    r"|vimeo\.com/|loom\.com/(?:share|embed)|panopto\.(?:com|eu)/|kaltura\.com/|ted\.com/talks"
    r"|echo360\.|instructuremedia\.com/|khanacademy\.org/\S*/v/|bilibili\.com/video"
    r"|\S+\.(?:mp4|m4v|webm|mov|ogv)(?:$|[?#]))",
    re.IGNORECASE,
)
_EXAMPLE_WORD = r"(?:worked |solved )?(?:example|ejemplo|exemple|exemplo|beispiel|例题|例題|示例)"
_EXAMPLE_HEADING = re.compile(rf"\b{_EXAMPLE_WORD}s?\b", re.IGNORECASE)
_EXAMPLE_LABEL = re.compile(rf"{_EXAMPLE_WORD}(?: [\d.]+)?(?:$|[:.] ?)(.*)", re.IGNORECASE)
_TITLE_LENGTH = 120


def find_resources(sections: list[Section]) -> list[Resource]:
    return [
        resource.model_copy(update={"title": resource.title[:_TITLE_LENGTH]})
        for index, section in enumerate(sections)
        for finder in (_figures, _examples, _videos)
        for resource in finder(section, index)
    ]


def _figures(section: Section, index: int) -> Iterator[Resource]:
    for image in _IMAGE.findall(section.html):
        named = {k: html.unescape(v) for k, v in re.findall(r' ([a-z]+)="([^"]*)"', image)}
        if source := named.get("src"):
            title = " ".join(named.get("alt", "").split()) or section.heading or "Figure"
            yield Resource(kind="figure", title=title, section=index, address=source)


def _examples(section: Section, index: int) -> Iterator[Resource]:
    lines = section.text.splitlines()
    titles = [
        label[1] or "".join(lines[number + 1 : number + 2])
        for number, line in enumerate(lines)
        if (label := _EXAMPLE_LABEL.match(line))
    ]
    if not titles and lines and _EXAMPLE_HEADING.search(section.heading):
        titles = [section.heading]
    yield from (Resource(kind="example", title=title, section=index) for title in titles if title)


def _videos(section: Section, index: int) -> Iterator[Resource]:
    links = dict.fromkeys(_ADDRESS.findall(section.text), "")
    links |= {html.unescape(href): plain_text(text) for href, text in _LINK.findall(section.html)}
    for address, text in links.items():
        if _VIDEO.match(address[:2000]):
            title = text if text and text != address else section.heading or "Video"
            yield Resource(kind="video", title=title, section=index, address=address)
