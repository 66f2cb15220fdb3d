"""What Word and PowerPoint files have in common."""

import io
import zipfile
from collections.abc import Callable
from typing import Any

import lxml.etree

SHOWN_BY_BROWSERS = {"image/png", "image/jpeg", "image/gif", "image/webp"}


def parse_part(data: bytes) -> Any:
    return lxml.etree.fromstring(data, lxml.etree.XMLParser(resolve_entities=False))


def with_changed_part(data: bytes, path: str, change: Callable[[bytes], bytes]) -> io.BytesIO:
    """The file with one of its parts changed. Its size has been checked already."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            with old.open(name) as stream:  # read() would unpack more than the zip has stated
                part = stream.read(old.getinfo(name).file_size + 1)
            new.writestr(name, change(part) if name.startswith(path) else part)
    return copy
