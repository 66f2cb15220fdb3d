"""Word lessons."""

from typing import Any

import lxml.etree

from foke_core.formats.contents import Contents
from foke_core.formats.damage import naming_damage
from foke_core.formats.lessons.equations import MATH, tex_of
from foke_core.formats.lessons.office import SHOWN_BY_BROWSERS, parse_part, with_changed_part
from foke_core.formats.lessons.web import Beside, read_html

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='Code'] => pre > code:separator('\\n')
p[style-name='Source Code'] => pre > code:separator('\\n')
p[style-name='HTML Preformatted'] => pre > code:separator('\\n')
"""


def read_word(name: str, data: bytes) -> Contents:
    import mammoth

    pictures = Contents()

    def keep(image: Any) -> dict[str, str]:
        if image.content_type not in SHOWN_BY_BROWSERS:
            return {}
        with image.open() as stream:
            return {"src": pictures.add_image(stream.read())}

    with naming_damage():
        converted = mammoth.convert_to_html(
            with_changed_part(data, "word/document", _as_shown),
            style_map=_STYLES,
            convert_image=mammoth.images.img_element(keep),
        )
    contents = read_html(name, converted.value, Beside())
    contents.extend(pictures)
    return contents


def _as_shown(part: bytes) -> bytes:
    """With equations as text, and without hidden text, in which teachers keep answers."""
    root = parse_part(part)
    for hidden in root.findall(f".//{_WORD}r/{_WORD}rPr/{_WORD}vanish"):
        if hidden.get(f"{_WORD}val") not in ("0", "false", "off"):
            run = hidden.getparent().getparent()
            lxml.etree.strip_elements(run, f"{_WORD}t", f"{_WORD}drawing", f"{_WORD}pict")
    for equation in root.findall(f".//{MATH}oMath"):
        tex = tex_of(equation)
        equation.clear()
        equation.tag = f"{_WORD}r"
        lxml.etree.SubElement(equation, f"{_WORD}t").text = rf"\({tex}\)" if tex else ""
    lxml.etree.strip_tags(root, f"{MATH}oMathPara")
    return lxml.etree.tostring(root)
