"""PDF lessons. A PDF has only placed letters, so structure is read from sizes and positions."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from foke_core.content.document import Section
from foke_core.content.richtext import clean
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.outline import check_length, make_document, printable
from foke_core.formats.lessons.pdf_pages import Line, Page, read_pages

_BULLET = re.compile(r"[•◦▪■●○‣➢►\uf000-\uf8ff]\s*|[-–*]\s+")
_TITLE_WORDS = re.compile("...|[\u3400-\u9fff]", re.DOTALL)
# Chinese wraps in the middle of a word.
_WRAP = re.compile("(?<=[\u3001-\u9fff\uff01-\uff1f]) (?=[\u3001-\u9fff])")
_LARGER = 1.12  # how much larger than the running text a heading is
_LONGEST_HEADING = 120


def read_pdf(name: str, data: bytes) -> Contents:
    pages = _without_running_lines(read_pages(data))
    check_length(sum(len(line.text) for page in pages for line in page.lines))
    slides = bool(pages) and all(page.width > page.height for page in pages)
    contents, sections = Contents(), []
    for number, heading, level, lines in _slide_parts(pages) if slides else _page_parts(pages):
        markup = clean("".join(map(_markup, _blocks(lines))).replace("</ul><ul>", ""))
        sections.append(Section(heading=printable(heading), level=level, html=markup, page=number))
    last_on_page = {section.page: section for section in sections}
    for number, page in enumerate(pages, 1):
        for picture in page.pictures:
            last_on_page[number].html += f'<p><img src="{contents.add_image(picture)}" alt=""></p>'
    title = next((s.heading for s in sections if s.page == 1 and s.heading and s.level == 1), "")
    contents.documents.append(make_document(name, title, sections, "slide" if slides else "page"))
    return contents


def _without_running_lines(pages: list[Page]) -> list[Page]:
    """Headers, footers and page numbers recur in the margins of most pages."""

    def mark(page: Page, line: Line) -> tuple[str, int] | None:
        in_margin = not 0.09 * page.height < line.top < 0.9 * page.height
        return (re.sub(r"\d+", "", line.text), round(line.top / 4)) if in_margin else None

    usual = _usual_size([line for page in pages for line in page.lines])
    counts = Counter(m for page in pages for m in {mark(page, line) for line in page.lines} if m)
    running = {m for m, count in counts.items() if count > max(len(pages) / 2, 1)}
    return [
        page._replace(
            lines=[ln for ln in page.lines if ln.size > usual or mark(page, ln) not in running]
        )
        for page in pages
    ]


def _usual_size(lines: list[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=1)


def _slide_parts(pages: list[Page]) -> Iterator[tuple[int, str, int, list[Line]]]:
    usual = _usual_size([line for page in pages for line in page.lines])
    for number, page in enumerate(pages, 1):
        words = [ln for ln in page.lines if not ln.is_code and _TITLE_WORDS.search(ln.text)]
        largest = max((line.size for line in words), default=0)
        title = next((b for b in _blocks(words) if b[0].size == largest), [])
        heading = " ".join(line.text for line in title)
        if largest < usual * _LARGER or len(heading) > _LONGEST_HEADING:
            title, heading = [], ""
        rest = [line for line in page.lines if line not in title]
        yield number, heading, 1 if number == 1 else 2, rest


def _page_parts(pages: list[Page]) -> Iterator[tuple[int, str, int, list[Line]]]:
    """A section that runs onto a new page starts again there, so citations name that page."""
    usual = _usual_size([line for page in pages for line in page.lines])
    blocks = [list(_blocks(page.lines)) for page in pages]
    sizes = {block[0].size for page in blocks for block in page if _is_heading(block, usual)}
    levels = {size: min(rank, 6) for rank, size in enumerate(sorted(sizes, reverse=True), 1)}
    heading, level = "", 1
    for number, page in enumerate(blocks, 1):
        lines: list[Line] = []
        for index, block in enumerate(page):
            if not _is_heading(block, usual):
                lines += block
                continue
            if index:
                yield number, heading, level, lines
            heading, level, lines = " ".join(ln.text for ln in block), levels[block[0].size], []
        yield number, heading if page else "", level, lines


def _is_heading(block: list[Line], usual: float) -> bool:
    text, first = " ".join(line.text for line in block), block[0]
    stands_out = first.size >= usual * _LARGER or (
        first.size >= usual and all(ln.is_bold for ln in block) and not text.endswith(".")
    )
    has_word = re.search(r"[^\W\d]{2}", text) is not None
    return stands_out and has_word and not first.is_code and len(text) <= _LONGEST_HEADING


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines gathered into paragraphs, list items and pieces of code."""
    for is_code, run in groupby(lines, key=lambda line: line.is_code):
        block: list[Line] = []
        for line in run:
            if block and not _continues(block[-1], line, is_code):
                yield block
                block = []
            block.append(line)
        yield block


def _continues(above: Line, line: Line, is_code: bool) -> bool:
    drop = (line.top - above.top) / line.size
    if is_code:
        return 0 < drop < 3 and abs(line.left - above.left) < 12 * line.size
    alike = abs(line.size - above.size) < 0.08 * line.size and line.is_bold == above.is_bold
    return alike and 0 < drop < 1.6 and not _BULLET.match(line.text)


def _markup(block: list[Line]) -> str:
    texts = [html.escape(printable(line.text), quote=False) for line in block]
    if block[0].is_code:
        # PDFium drops leading spaces. A typewriter letter is 0.6 of its size wide.
        margin = min(line.left for line in block)
        indents = (" " * min(round((ln.left - margin) / (0.6 * ln.size)), 80) for ln in block)
        code = "\n".join(indent + text for indent, text in zip(indents, texts, strict=True))
        return f"<pre><code>{code}</code></pre>"
    if bullet := _BULLET.match(texts[0]):
        return f"<ul><li>{_WRAP.sub('', ' '.join(texts)[bullet.end() :])}</li></ul>"
    # A line that stops well short of the longest, or of any real line, was not wrapped there.
    full = max(0.6 * max(map(len, texts)), 20)
    ended = "".join(text + (" " if len(text) >= full else "<br>") for text in texts[:-1])
    return f"<p>{_WRAP.sub('', ended + texts[-1])}</p>"
