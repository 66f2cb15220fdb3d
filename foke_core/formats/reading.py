"""The one way in for any uploaded file: its format is recognised from what it holds."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping

from foke_core.content.errors import BadFile
from foke_core.formats import limits
from foke_core.formats.archive import (
    Allowance,
    PastLimit,
    gunzip,
    is_gzip,
    is_tar,
    is_zip,
    open_archive,
)
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.lessons import office, pdf, web
from foke_core.formats.text import decode

Files = Mapping[str, bytes]

_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|h1|p|div)\b", re.I
)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S|^```", re.MULTILINE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}
_UNKNOWN = (
    "FOKE does not read this kind of file. It takes lessons (PDF, PowerPoint, Word, HTML, "
    "Markdown, text), question banks, course exports, result reports and rubrics."
)


def read_file(name: str, data: bytes) -> Contents:
    """Everything in the file. Raises BadFile if it cannot be used at all."""
    check_size(len(data))
    return _Reading().read(name, data, web.Beside(), depth=0)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadFile(f"It is larger than {limits.megabytes(limits.FILE_BYTES)}.")


class _Reading:
    """One upload, whose archives share an allowance however they are nested."""

    def __init__(self) -> None:
        self.allowance = Allowance()

    def read(self, name: str, data: bytes, beside: web.Beside, depth: int) -> Contents:
        if not data:
            raise BadFile("The file is empty.")
        if is_gzip(data):
            name, data = re.sub(r"(?i)\.gz$", "", name), gunzip(data, self.allowance)
        if is_zip(data) or is_tar(data):
            return self.read_archive(name, data, depth)
        if data[:1024].lstrip(b"\xef\xbb\xbf\0\r\n\t ").startswith(b"%PDF-"):
            return pdf.read_pdf(name, data)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadFile(
                "It is in an old Office format or has a password. "
                "Save it as .docx, .pptx or .xlsx without a password."
            )
        if _BINARY.search(decode(data[:4096])):
            raise BadFile(_UNKNOWN)
        return _read_text(name, data, beside)

    def read_archive(self, name: str, data: bytes, depth: int) -> Contents:
        files = open_archive(data, self.allowance)
        if "word/document.xml" in files or "word/document2.xml" in files:
            office.check_markup_size(files)
            return office.read_word(name, data)
        if "ppt/presentation.xml" in files:
            office.check_markup_size(files)
            return office.read_slides(name, data)
        if files.get("mimetype", b"").startswith(b"application/vnd.oasis"):
            raise BadFile("It is an OpenDocument file. Save it as .docx, .pptx, .xlsx or PDF.")
        if depth >= limits.ARCHIVE_DEPTH:
            raise PastLimit(f"It has archives nested more than {limits.ARCHIVE_DEPTH} deep.")
        return self.read_folder(files, depth)

    def read_folder(self, files: Files, depth: int) -> Contents:
        contents = Contents()
        pictures = [path for path in files if _suffix(path) in _PICTURES]
        paths = sorted(files.keys() - pictures)
        uses = Counter(map(posixpath.basename, paths))
        for path in paths:
            folder, name = posixpath.split(path)
            name = name if uses[name] == 1 else path
            try:
                contents.extend(self.read(name, files[path], web.Beside(files, folder), depth + 1))
            except PastLimit:
                raise
            except BadFile as error:
                contents.skipped.append(Skipped(path, str(error)))
        return contents


def _read_text(name: str, data: bytes, beside: web.Beside) -> Contents:
    text, suffix = decode(data), _suffix(name)
    if suffix in (".md", ".markdown", ".rmd", ".qmd"):
        return web.read_markdown(name, text, beside)
    if suffix in (".html", ".htm", ".xhtml") or _HTML_START.match(text):
        return web.read_html(name, text, beside)
    if suffix not in ("", ".txt", ".text", ".rst"):
        raise BadFile(_UNKNOWN)
    if _MARKDOWN_HEADING.search(text):
        return web.read_markdown(name, text, beside)
    return web.read_plain(name, text)


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
