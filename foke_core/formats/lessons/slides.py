"""PowerPoint lessons."""

import html
import re
from collections.abc import Iterator
from typing import Any

from foke_core.content.document import Section
from foke_core.content.errors import BadFile
from foke_core.content.richtext import clean, plain_text
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.contents import Contents
from foke_core.formats.damage import naming_damage
from foke_core.formats.lessons.equations import MATH, tex_of
from foke_core.formats.lessons.office import SHOWN_BY_BROWSERS, parse_part, with_changed_part
from foke_core.formats.lessons.outline import check_length, make_document, printable
from foke_core.formats.lessons.pdf_pages import LARGEST_FIGURE, MONOSPACED, SMALLEST_FIGURE

_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SHOW_OR_TEMPLATE = re.compile(rb"presentationml\.(?:slideshow|template)\.main")


def read_slides(name: str, data: bytes) -> Contents:
    """Speaker's notes and hidden slides are left out, since students may be shown the lesson."""
    import pptx

    contents, diagrams = Contents(), set[Any]()
    with naming_damage():
        deck = pptx.Presentation(with_changed_part(data, "[Content_Types]", _as_presentation))
        if len(deck.slides) > limits.PAGES:
            raise BadFile(
                _("It has more than {most:,} slides. Split it into parts.").format(
                    most=limits.PAGES
                )
            )
        area = (deck.slide_width or 1) * (deck.slide_height or 1)
        sections = [
            _slide_section(slide, number, area, contents, diagrams)
            for number, slide in enumerate(deck.slides, 1)
            if slide.element.get("show") not in ("0", "false")
        ]
    check_length(sum(len(section.html) for section in sections))
    title = sections[0].heading if sections else ""
    contents.documents.append(make_document(name, title, sections, "slide"))
    return contents


def _as_presentation(types: bytes) -> bytes:
    """A slide show (.ppsx) differs only in this name, for which python-pptx refuses it."""
    return _SHOW_OR_TEMPLATE.sub(b"presentationml.presentation.main", types)


def _slide_section(
    slide: Any, number: int, area: int, contents: Contents, seen: set[Any]
) -> Section:
    # A shape with an equation is wrapped together with a picture of itself.
    for wrapper in slide.element.findall(f".//{_ALTERNATIVES}AlternateContent"):
        for shape in wrapper.findall(f"{_ALTERNATIVES}Choice/*"):
            if shape.find(f".//{MATH}oMath") is not None:
                wrapper.addprevious(shape)
    title = slide.shapes.title
    blocks = []
    for shape in _in_reading_order(slide.shapes):
        if shape == title or _is_footer(shape):
            continue
        if shape.has_text_frame:
            blocks.append(_text_markup(shape))
        elif getattr(shape, "has_table", False):
            blocks.append(_table_markup(shape.element))
        elif shape.element.xpath("p:blipFill/a:blip/@r:embed"):
            blocks.append(_picture_markup(shape, area, contents))
        else:
            blocks.append(_diagram_markup(shape, seen))
    heading = "" if title is None else "<br>".join(_paragraphs(title.element))
    return Section(
        heading=" ".join(plain_text(heading).split()),
        level=1 if number == 1 else 2,
        html=clean("".join(blocks)),
        page=number,
    )


def _in_reading_order(shapes: Any) -> Iterator[Any]:
    """The slide's main text first, and then the rest from top to bottom."""
    for shape in sorted(shapes, key=lambda s: (not s.is_placeholder, s.top or 0, s.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _in_reading_order(shape.shapes)
        else:
            yield shape


def _is_footer(shape: Any) -> bool:
    return bool(shape.element.xpath("*/p:nvPr/p:ph[@type='ftr' or @type='sldNum' or @type='dt']"))


def _text_markup(shape: Any) -> str:
    paragraphs = shape.text_frame.paragraphs
    runs = [run for paragraph in paragraphs for run in paragraph.runs]
    typed = sum(len(run.text) for run in runs if MONOSPACED.search(run.font.name or ""))
    if typed > 0.6 * sum(len(run.text) for run in runs):
        return f"<pre><code>{_escaped(shape.text_frame.text).rstrip()}</code></pre>"
    texts = [
        text + _links(paragraph)
        for paragraph, text in zip(paragraphs, _paragraphs(shape.element), strict=False)
        if text
    ]
    if shape.is_placeholder and len(texts) > 1:
        return f"<ul><li>{'</li><li>'.join(texts)}</li></ul>"
    return f"<p>{'<br>'.join(texts)}</p>" if texts else ""


def _paragraphs(holder: Any) -> list[str]:
    return ["".join(map(_run_markup, p)).strip() for p in holder.iter(f"{_DRAWING}p")]


def _run_markup(run: Any) -> str:
    if run.tag == f"{_DRAWING}br":
        return "<br>"
    if equations := run.findall(f".//{MATH}oMath"):
        return " ".join(rf"\({_escaped(tex_of(equation))}\)" for equation in equations)
    text = _escaped(run.findtext(f"{_DRAWING}t") or "").replace("\n", "<br>")
    looks = run.find(f"{_DRAWING}rPr[@baseline]")
    if looks is None or not looks.get("baseline").strip("0%") or not text.strip():
        return text
    tag = "sub" if looks.get("baseline").startswith("-") else "sup"
    return f"<{tag}>{text}</{tag}>"


def _diagram_markup(shape: Any, seen: set[Any]) -> str:
    """The words of SmartArt, which are in a part of their own."""
    parts = set(map(shape.part.related_part, shape.element.xpath("a:graphic/*/*/@r:dm")[:1]))
    texts = [text for part in parts - seen for text in _paragraphs(parse_part(part.blob)) if text]
    seen |= parts  # a small file could name one large part in thousands of shapes
    return f"<ul><li>{'</li><li>'.join(texts)}</li></ul>" if texts else ""


def _links(paragraph: Any) -> str:
    addresses = dict.fromkeys(run.hyperlink.address or "" for run in paragraph.runs)
    unseen = (a for a in addresses if a.startswith("http") and a not in paragraph.text)
    return "".join(f' <a href="{_escaped(a)}">{_escaped(a)}</a>' for a in unseen)


def _table_markup(frame: Any) -> str:
    rows = (
        "".join(f"<td>{'<br>'.join(_paragraphs(cell))}</td>" for cell in row.iter(f"{_DRAWING}tc"))
        for row in frame.iter(f"{_DRAWING}tr")
    )
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _picture_markup(shape: Any, area: int, contents: Contents) -> str:
    part = shape.part.related_part(shape.element.xpath("p:blipFill/a:blip/@r:embed")[0])
    share = (shape.width or 0) * (shape.height or 0) / area
    if part.content_type not in SHOWN_BY_BROWSERS or not SMALLEST_FIGURE < share < LARGEST_FIGURE:
        return ""
    description = _escaped("".join(shape.element.xpath("*/p:cNvPr/@descr")))
    return f'<p><img src="{contents.add_image(part.blob)}" alt="{description}"></p>'


def _escaped(text: str) -> str:
    return html.escape(printable(text.replace("\v", "\n")))
