import unicodedata

from bs4.dammit import EncodingDetector, UnicodeDammit


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, the encoding that it names, or else Windows-1252."""
    named = (EncodingDetector.find_declared_encoding(data[:2048], is_html=True) or "").lower()
    # Files that say Latin-1 mean Windows-1252, and a name that is legible as ASCII is not UTF-16.
    own = [] if named in ("", "iso-8859-1") or named.startswith("utf") else [named]
    encodings = ["utf-8", *own, "windows-1252", "iso-8859-1"]  # the last takes any byte
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
