"""Word and PowerPoint lessons."""

import html
import io
from collections.abc import Iterator
from typing import Any

from foke_core.content.document import Section
from foke_core.content.errors import BadFile
from foke_core.content.richtext import clean
from foke_core.formats import limits
from foke_core.formats.contents import Contents
from foke_core.formats.damage import naming_damage
from foke_core.formats.lessons.outline import check_length, make_document, printable
from foke_core.formats.lessons.pdf_pages import LARGEST_FIGURE, MONOSPACED, SMALLEST_FIGURE
from foke_core.formats.lessons.web import Beside, read_html

_SHOWN_BY_BROWSERS = {"image/png", "image/jpeg", "image/gif", "image/webp"}
_WORD_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='Code'] => pre > code:separator('\\n')
p[style-name='Source Code'] => pre > code:separator('\\n')
p[style-name='HTML Preformatted'] => pre > code:separator('\\n')
"""


def read_word(name: str, data: bytes) -> Contents:
    import mammoth

    pictures = Contents()

    def keep(image: Any) -> dict[str, str]:
        if image.content_type not in _SHOWN_BY_BROWSERS:
            return {}
        with image.open() as stream:
            return {"src": pictures.add_image(stream.read())}

    with naming_damage("Word file"):
        converted = mammoth.convert_to_html(
            io.BytesIO(data), style_map=_WORD_STYLES, convert_image=mammoth.images.img_element(keep)
        )
    contents = read_html(name, converted.value, Beside())
    contents.extend(pictures)
    return contents


def read_slides(name: str, data: bytes) -> Contents:
    """Speaker's notes and hidden slides are left out, since students may be shown the lesson."""
    import pptx

    contents = Contents()
    with naming_damage("PowerPoint file"):
        deck = pptx.Presentation(io.BytesIO(data))
        if len(deck.slides) > limits.PAGES:
            raise BadFile(f"It has more than {limits.PAGES:,} slides. Split it into parts.")
        area = (deck.slide_width or 1) * (deck.slide_height or 1)
        sections = [
            _slide_section(slide, number, area, contents)
            for number, slide in enumerate(deck.slides, 1)
            if slide.element.get("show") not in ("0", "false")
        ]
    check_length(sum(len(section.html) for section in sections))
    title = sections[0].heading if sections else ""
    contents.documents.append(make_document(name, title, sections, "slide"))
    return contents


def _slide_section(slide: Any, number: int, area: int, contents: Contents) -> Section:
    title = slide.shapes.title
    blocks = []
    for shape in _in_reading_order(slide.shapes):
        if shape == title or _is_footer(shape):
            continue
        if shape.has_text_frame:
            blocks.append(_text_markup(shape))
        elif getattr(shape, "has_table", False):
            blocks.append(_table_markup(shape.table))
        elif shape.element.xpath("p:blipFill/a:blip/@r:embed"):
            blocks.append(_picture_markup(shape, area, contents))
    return Section(
        heading=" ".join(printable(title.text).split()) if title is not None else "",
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
        _escaped(paragraph.text).strip().replace("\n", "<br>") + _links(paragraph)
        for paragraph in paragraphs
        if paragraph.text.strip()
    ]
    if shape.is_placeholder and len(texts) > 1:
        return f"<ul><li>{'</li><li>'.join(texts)}</li></ul>"
    return f"<p>{'<br>'.join(texts)}</p>" if texts else ""


def _links(paragraph: Any) -> str:
    addresses = dict.fromkeys(run.hyperlink.address or "" for run in paragraph.runs)
    unseen = (a for a in addresses if a.startswith("http") and a not in paragraph.text)
    return "".join(f' <a href="{_escaped(a)}">{_escaped(a)}</a>' for a in unseen)


def _table_markup(table: Any) -> str:
    rows = ("".join(f"<td>{_escaped(cell.text)}</td>" for cell in row.cells) for row in table.rows)
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _picture_markup(shape: Any, area: int, contents: Contents) -> str:
    part = shape.part.related_part(shape.element.xpath("p:blipFill/a:blip/@r:embed")[0])
    share = (shape.width or 0) * (shape.height or 0) / area
    if part.content_type not in _SHOWN_BY_BROWSERS or not SMALLEST_FIGURE < share < LARGEST_FIGURE:
        return ""
    description = _escaped("".join(shape.element.xpath("*/p:cNvPr/@descr")))
    return f'<p><img src="{contents.add_image(part.blob)}" alt="{description}"></p>'


def _escaped(text: str) -> str:
    return html.escape(printable(text.replace("\v", "\n")))
