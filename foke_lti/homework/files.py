"""The words of a file that a student hands in."""

import json
import re
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from foke_core.content.errors import BadFile
from foke_core.formats.limits import MEGABYTE, megabytes
from foke_core.formats.reading import read_file
from foke_core.formats.text import decode

LARGEST = 10 * MEGABYTE
CODE = (".py", ".ipynb", ".txt")
PROSE = (".docx", ".pdf", ".txt", ".md", ".html", ".htm")
# These take a worker. The rest are read as they arrive.
DOCUMENTS = (".docx", ".pdf", ".html", ".htm")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def suffixes(kind: str) -> tuple[str, ...]:
    return CODE if kind == "code" else PROSE


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_document(name: str) -> bool:
    return _suffix(name) in DOCUMENTS


def check_file(kind: str, name: str, size: int) -> None:
    if _suffix(name) not in suffixes(kind):
        raise BadFile(
            _("FOKE reads only these kinds of file here: {kinds}.").format(
                kinds=", ".join(suffixes(kind))
            )
        )
    if size > LARGEST:
        raise BadFile(_("It is larger than {size}.").format(size=megabytes(LARGEST)))


def check_length(characters: int, most: int) -> None:
    if characters > most:
        raise BadFile(_("It has more than {most} characters.").format(most=f"{most:,}"))


def text_of(name: str, data: bytes) -> str:
    """Raises BadFile."""
    if is_document(name):
        documents = read_file(name, data).documents
        parts = (p for each in documents[:1] for s in each.sections for p in (s.heading, s.text))
        text = "\n\n".join(line for part in parts for line in part.splitlines())
    else:
        # Not `read_file`, to which a list of numbered lines is a question bank.
        text = decode(data)
        text = _cells(text) if _suffix(name) == ".ipynb" else text
        if _CONTROL.search(text):
            raise BadFile(_("It is not a text file."))
    if not text.strip():
        raise BadFile(_("It has no text."))
    return text.strip("\n").rstrip()


def _cells(notebook: str) -> str:
    try:
        cells = json.loads(notebook)["cells"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        code.encode()  # JSON can spell half a character
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadFile(_("It is not a Jupyter notebook.")) from None
    # Jupyter's own commands are not Python.
    return re.sub(r"(?m)^(?=[%!]+[a-zA-Z])", "# ", code)
