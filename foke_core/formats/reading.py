"""The one way in for any uploaded file: its format is recognised from what it holds."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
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
from foke_core.formats.banks.recognise import read_bank, read_package
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.lessons import pdf, slides, web, word
from foke_core.formats.packages import backup, cartridge
from foke_core.formats.reports.recognise import (
    UNKNOWN_TABLE,
    read_csv,
    read_html_table,
    read_workbook,
)
from foke_core.formats.text import decode
from foke_core.formats.xmltree import check_elements, parse_xml

Files = Mapping[str, bytes]

_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|h1|p|div)\b", re.I
)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S|^```", re.MULTILINE)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_PARTS_OF_PAGES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".css", ".js"}
_UNKNOWN = gettext_noop(
    "FOKE does not read this kind of file. It takes lessons (PDF, PowerPoint, Word, HTML, "
    "Markdown, text), question banks, course exports, result reports and rubrics."
)


def read_file(name: str, data: bytes) -> Contents:
    """Everything in the file. Raises BadFile if it cannot be used at all."""
    check_size(len(data))
    contents = _Reading().read(name, data, web.Beside(), depth=0)
    contents.number_namesakes()
    return contents


def read_folder(files: Files) -> Contents:
    """Everything in the files, given by their paths, as if they had been uploaded in one zip."""
    contents = _Reading().read_each(files, files, depth=0)
    contents.number_namesakes()
    return contents


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadFile(
            _("It is larger than {size}.").format(size=limits.megabytes(limits.FILE_BYTES))
        )


class _Reading:
    """One upload, whose archives share an allowance however they are nested."""

    def __init__(self) -> None:
        self.allowance = Allowance()

    def read(self, name: str, data: bytes, beside: web.Beside, depth: int) -> Contents:
        if not data:
            raise BadFile(_("The file is empty."))
        if is_gzip(data):
            name, data = re.sub(r"(?i)\.gz$", "", name), gunzip(data, self.allowance)
        if is_gzip(data) or is_zip(data) or is_tar(data):  # a Moodle backup is gzipped already
            return self.read_archive(name, data, depth)
        if data[:1024].lstrip(b"\xef\xbb\xbf\0\r\n\t ").startswith(b"%PDF-"):
            return pdf.read_pdf(name, data)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadFile(
                _(
                    "It is in an old Office format or has a password. Save it as .docx, .pptx or "
                    ".xlsx without a password."
                )
            )
        if _BINARY.search(decode(data[:4096])):
            raise BadFile(_(_UNKNOWN))
        return _read_text(name, data, beside)

    def read_archive(self, name: str, data: bytes, depth: int) -> Contents:
        files = open_archive(data, self.allowance)
        if "word/document.xml" in files or "word/document2.xml" in files:
            _check_office(files)
            return word.read_word(name, data)
        if "ppt/presentation.xml" in files:
            _check_office(files)
            return slides.read_slides(name, data)
        if "xl/workbook.xml" in files:
            _check_office(files)
            return read_workbook(name, data)
        if files.get("mimetype", b"").startswith(b"application/vnd.oasis"):
            raise BadFile(_("It is an OpenDocument file. Save it as .docx, .pptx, .xlsx or PDF."))
        if depth >= limits.ARCHIVE_DEPTH:
            raise PastLimit(
                _("It has archives nested more than {most} deep.").format(most=limits.ARCHIVE_DEPTH)
            )
        files = _unwrapped(files)
        bank = read_package(files)
        contents = bank or Contents()
        paths: Iterable[str] = [] if bank else files
        if backup.INDEX in files:
            paths = files = backup.read_backup(files, contents)
            Allowance().spend(sum(map(len, files.values())))  # one stored file can have many uses
        elif cartridge.MANIFEST in files:
            paths = cartridge.read_cartridge(files, contents)
        contents.extend(self.read_each(paths, files, depth))
        if contents == Contents():
            raise BadFile(_("The archive holds no lessons, questions, results or rubrics."))
        return contents

    def read_each(self, listed: Iterable[str], files: Files, depth: int) -> Contents:
        contents = Contents()
        paths = sorted({path for path in listed if _suffix(path) not in _PARTS_OF_PAGES})
        uses = Counter(map(posixpath.basename, paths))
        for path in paths:
            folder, name = posixpath.split(path)
            name = name if uses[name] == 1 else path
            if path not in files:
                contents.skipped.append(
                    Skipped(name, _("The export names it but does not hold it."))
                )
                continue
            try:
                contents.extend(self.read(name, files[path], web.Beside(files, folder), depth + 1))
            except PastLimit:
                raise
            except BadFile as error:
                contents.skipped.append(Skipped(path, str(error)))
        return contents


def _check_office(files: Files) -> None:
    markup = {path: data for path, data in files.items() if b"<" in data[:4]}
    # A spreadsheet's cells are read a row at a time, and each takes two or three elements.
    cells = {path for path in markup if path.startswith(("xl/worksheets/", "xl/sharedStrings"))}
    check_elements((markup[path] for path in cells), 3 * limits.TABLE_CELLS)
    check_elements((markup[path] for path in markup.keys() - cells), limits.OFFICE_XML_ELEMENTS)


def _unwrapped(files: Files) -> Files:
    """Zipping a folder puts its name before every path."""
    shared = posixpath.commonprefix(list(files)).rfind("/") + 1
    return {path[shared:]: data for path, data in files.items()}


def _read_text(name: str, data: bytes, beside: web.Beside) -> Contents:
    text, suffix = decode(data), _suffix(name)
    if suffix in (".md", ".markdown", ".rmd", ".qmd"):
        return web.read_markdown(name, text, beside)
    if suffix in (".html", ".htm", ".xhtml"):
        return read_html_table(name, text) or web.read_html(name, text, beside)
    if found := read_csv(name, text) or read_bank(name, data):
        return found
    if _HTML_START.match(text):
        return web.read_html(name, text, beside)
    if suffix in (".csv", ".tsv", ".xls"):
        raise BadFile(_(UNKNOWN_TABLE))
    if suffix == ".xml":
        parse_xml(data)  # names the line, if that is the trouble
    if suffix not in ("", ".txt", ".text", ".rst"):
        raise BadFile(_(_UNKNOWN))
    if _MARKDOWN_HEADING.search(text):
        return web.read_markdown(name, text, beside)
    return web.read_plain(name, text)


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
