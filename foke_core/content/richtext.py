r"""Rich text: the one form in which FOKE keeps what authors wrote.

It is sanitised HTML. Maths is TeX between \( \) or \[ \], code is <pre><code class="language-x">,
and an image that came with the file has the source "image:" plus the SHA-256 of its bytes.
"""

import hashlib
import html
import re

import nh3

IMAGE_SCHEME = "image"

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer"},
    clean_content_tags={"script", "style", "title"},
    attributes={**nh3.ALLOWED_ATTRIBUTES, "code": {"class"}},
    attribute_filter=lambda _tag, name, value: (
        value if name != "class" or re.fullmatch(r"language-[\w+#-]+", value) else None
    ),
    url_schemes={"http", "https", "mailto", IMAGE_SCHEME},
)
_BREAK = re.compile(r"</?(?:p|div|br|li|tr|h[1-6]|pre|blockquote|dt|dd|figcaption|hr)\b[^>]*>")
_SOURCE_LINE = re.compile(r"(?P<code><pre\b.*?(?:</pre>|\Z))|[\r\n]", re.DOTALL)
_CELL = re.compile(r"</t[dh]>")
_TAG = re.compile(r'<[a-z/](?:"[^"]*"|[^">])*>')


def clean(markup: str) -> str:
    """Turn any HTML into rich text."""
    return _CLEANER.clean(markup).strip()


def from_plain(text: str) -> str:
    return html.escape(text.strip(), quote=False).replace("\n", "<br>")


def plain_text(rich: str) -> str:
    """The words of rich text, a line for each block."""
    unwrapped = _SOURCE_LINE.sub(lambda found: found["code"] or " ", rich)
    spaced = _CELL.sub(" ", _BREAK.sub("\n", unwrapped)).replace("<sup>", "^")
    lines = (" ".join(line.split()) for line in html.unescape(_TAG.sub("", spaced)).splitlines())
    return "\n".join(line for line in lines if line)


def image_source(data: bytes) -> str:
    return f"{IMAGE_SCHEME}:{hashlib.sha256(data).hexdigest()}"
