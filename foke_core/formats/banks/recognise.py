"""Recognising question banks by what is in them."""

import re
from collections.abc import Mapping

from foke_core.formats.banks.moodle_xml import read_moodle_xml
from foke_core.formats.contents import Contents
from foke_core.formats.text import decode
from foke_core.formats.xmltree import parse_xml


def read_bank(name: str, data: bytes) -> Contents | None:
    if re.search(r"<quiz\b", decode(data[:2000])):
        return read_moodle_xml(name, parse_xml(data))
    return None


def read_package(files: Mapping[str, bytes]) -> Contents | None:
    return None
