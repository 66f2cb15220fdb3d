"""The lines and pictures of a PDF, taken out in a process of its own.

A small PDF can expand without bound inside PDFium, where only the system can stop it.
"""

import ctypes
import hashlib
import io
import math
import pickle
import re
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext, gettext_noop
from foke_core.formats import limits

MONOSPACED = re.compile(r"courier|mono(?!type)|consol|menlo|monaco|cmtt|typewriter|code", re.I)
SMALLEST_FIGURE = 0.02  # of a page's area; smaller pictures are logos and icons
LARGEST_FIGURE = 0.95  # larger ones are backgrounds
_LONGEST_SIDE = 1400


class Line(NamedTuple):
    text: str
    size: float
    left: float
    top: float  # the baseline's distance from the top of the page
    is_code: bool
    is_bold: bool


class Page(NamedTuple):
    width: float
    height: float
    lines: list[Line]
    pictures: list[bytes]


def read_pages(data: bytes) -> list[Page]:
    command = [sys.executable, "-P", "-c", f"import {__name__} as pdf; pdf.serve()"]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode:
        raise BadFile(
            gettext("The PDF is damaged, or takes too much memory or time. Save it again.")
        )
    answer = pickle.loads(done.stdout)
    if isinstance(answer, BadFile):  # from a process that has no catalogue
        raise BadFile(gettext(str(answer)).format(most=limits.PAGES))
    return answer


def serve() -> None:
    for kind, most in [
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, limits.PDF_SECONDS),
        (resource.RLIMIT_AS, limits.PDF_MEMORY),
    ]:
        with suppress(ValueError):  # a lower limit is already set, or macOS has no such limit
            resource.setrlimit(kind, (most, most))
    answer: list[Page] | BadFile
    try:
        answer = list(_pages(sys.stdin.buffer.read()))
    except BadFile as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


def _pages(data: bytes) -> Iterator[Page]:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise BadFile(
                gettext_noop("The PDF is protected by a password. Save a copy without it.")
            ) from None
        raise BadFile(gettext_noop("The PDF is damaged or cut short. Save it again.")) from None
    if len(pdf) > limits.PAGES:
        raise BadFile(gettext_noop("The PDF has more than {most:,} pages. Split it into parts."))
    seen: set[bytes] = set()
    for page in pdf:
        width, height = page.get_size()
        lines = list(_lines(page.get_textpage(), height, pypdfium2.raw))
        pictures = []
        for image in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            with suppress(pypdfium2.PdfiumError):  # an unreadable picture does not spoil the text
                pictures += _picture(image, width * height, seen)
        yield Page(width, height, lines, pictures)
        page.close()


def _lines(text: Any, height: float, raw: Any) -> Iterator[Line]:
    characters = "".join(
        chr(min(raw.FPDFText_GetUnicode(text, index), sys.maxunicode))
        for index in range(text.count_chars())
    )
    for found in re.finditer(r"\S(?:[^\r\n]*\S)?", characters):
        first, last = found.start(), found.end() - 1
        fonts = [_font(text, index, raw) for index in (first, (first + last) // 2, last)]
        fonts = [font for font in fonts if font] or [""]
        x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(text, first, x, y)
        # The last letter, since the first is often a bullet or a drop capital.
        raw.FPDFText_GetMatrix(text, last, matrix)
        size = raw.FPDFText_GetFontSize(text, last) * math.hypot(matrix.c, matrix.d)
        if not math.isfinite(size + x.value + y.value):
            continue
        # PDFium marks a hyphen at which it joined two lines with one of these characters.
        words = re.sub("[\x02\ufffe]", "", found[0])
        yield Line(
            text=words.encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            size=max(round(size, 1), 1),
            left=x.value,
            top=height - y.value,
            is_code=all(MONOSPACED.search(font) for font in fonts),
            is_bold=all(re.search("bold|cmbx", font, re.IGNORECASE) for font in fonts),
        )


def _font(text: Any, index: int, raw: Any) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return name.value.decode("latin-1")


def _picture(image: Any, page_area: float, seen: set[bytes]) -> list[bytes]:
    """The image as a JPEG, if it is a figure that has not appeared before."""
    left, bottom, right, top = image.get_bounds()
    if not SMALLEST_FIGURE < (right - left) * (top - bottom) / page_area < LARGEST_FIGURE:
        return []
    digest = hashlib.sha256(image.get_data()).digest()
    if digest in seen or math.prod(image.get_px_size()) > 40_000_000:
        return []
    seen.add(digest)
    from PIL import Image

    picture = image.get_bitmap(render=True).to_pil().convert("RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    saved = io.BytesIO()
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    on_white.convert("RGB").save(saved, "JPEG", quality=85)
    return [saved.getvalue()]
