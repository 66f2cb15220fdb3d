"""The fields of a record in an export's XML."""

import html
import math
import re
from xml.etree.ElementTree import Element

_MOODLE_NULL = "$@NULL@$"


def text(record: Element, name: str) -> str:
    value = (record.findtext(f"{{*}}{name}") or "").strip()
    return "" if value == _MOODLE_NULL else value


def words(record: Element, name: str) -> str:
    """A field that Canvas keeps as escaped text with line breaks."""
    return html.unescape(re.sub(r"<br ?/?>\s*", "\n", text(record, name)))


def number(record: Element, name: str) -> float | None:
    try:
        value = float(text(record, name))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
