import re
import unicodedata
from collections.abc import Iterator

from bs4.dammit import EncodingDetector, UnicodeDammit
from charset_normalizer import from_bytes

_HIGH = re.compile(rb"[\xa1-\xfe]+")


def decode(data: bytes) -> str:
    """A file's text in UTF-8, UTF-16, the encoding that it names, GBK, Big5 or Windows-1252."""
    named = (EncodingDetector.find_declared_encoding(data[:2048], is_html=True) or "").lower()
    # Files that say Latin-1 mean Windows-1252, and a name that is legible as ASCII is not UTF-16.
    own = [] if named in ("", "iso-8859-1") or named.startswith("utf") else [named]
    encodings = [
        "utf-8",
        *(own or _chinese(data)),
        "windows-1252",
        "iso-8859-1",
    ]  # the last takes any byte
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _chinese(data: bytes) -> Iterator[str]:
    """Chinese Windows writes long runs of high bytes, where accented letters come one or two."""
    if data.decode(errors="replace").count("\ufffd") < 8:
        return
    runs = _HIGH.findall(data[:100_000])
    long = b"".join(run for run in runs if len(run) >= 4)
    if len(set(long)) >= 8 and len(long) >= 0.3 * sum(map(len, runs)):
        yield from (one.encoding for one in from_bytes(data, cp_isolation=["gb18030", "cp950"]))
