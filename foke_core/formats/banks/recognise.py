"""Recognising question banks by what is in them."""

import posixpath
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.aiken import is_aiken, read_aiken
from foke_core.formats.banks.collecting import Bank
from foke_core.formats.banks.gift import is_gift, read_gift
from foke_core.formats.banks.moodle_backup import read_backup_bank
from foke_core.formats.banks.moodle_xml import read_moodle_xml
from foke_core.formats.banks.qti1 import note_absent_banks, read_qti1
from foke_core.formats.banks.qti2 import read_qti2
from foke_core.formats.banks.rich import Texts
from foke_core.formats.contents import Contents, Skipped
from foke_core.formats.lessons.web import Beside
from foke_core.formats.text import decode
from foke_core.formats.xmltree import parse_xml

_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*+<(?:\w+:)?(\w+)", re.S
)
_QTI = ("questestinterop", "assessmentItem")
_HEAD = 20_000  # enough for a licence before the first tag


def read_bank(name: str, data: bytes) -> Contents | None:
    """The questions in a single file, or None if it is not a bank."""
    tag = _root_tag(data)
    if tag == "quiz":
        contents = read_moodle_xml(name, _parse(data))
    elif tag in _QTI:
        contents = _read_qti({name: data}, [name], name)
    elif tag in ("html", "head", "body"):
        return None
    elif is_gift(name, text := decode(data)):
        contents = read_gift(name, text)
    elif is_aiken(text):
        contents = read_aiken(name, text)
    else:
        return None
    if not contents.questions and not contents.skipped:
        raise BadFile(_("It is a question bank with no questions in it."))
    return contents


def read_package(files: Mapping[str, bytes]) -> Contents | None:
    """The questions in a Moodle backup, QTI package or cartridge, or None for other archives."""
    if "moodle_backup.xml" in files:
        return read_backup_bank(files)[0]
    if "imsmanifest.xml" not in files:
        return None
    xml = (path for path in files if path.lower().endswith((".xml", ".qti", ".dat")))
    paths = sorted(path for path in xml if _root_tag(files[path]) in (*_QTI, "assessmentTest"))
    origin = re.search(r'identifier="([^"]*)"', decode(files["imsmanifest.xml"][:_HEAD]))
    return _read_qti(files, paths, origin[1] if origin else "")


def _read_qti(files: Mapping[str, bytes], paths: list[str], origin: str) -> Contents:
    bank, roots = Bank(), {}
    for path in paths:
        try:
            roots[path] = _parse(files[path])
        except BadFile as error:
            if len(files) == 1:
                raise
            bank.contents.skipped.append(Skipped(path, str(error)))
    tests = [root.get("title", "") for root in roots.values() if root.tag == "assessmentTest"]
    # A Canvas cartridge holds each quiz twice, and its standard copy lacks most types.
    whole = {_quiz_id(root) for path, root in roots.items() if _is_canvas_copy(path, root)}
    for path, root in roots.items():
        texts = Texts(bank.contents, Beside(files, posixpath.dirname(path)))
        if root.tag == "assessmentItem":
            read_qti2(bank, root, texts, origin, tests[0].strip() if len(tests) == 1 else "")
        elif _is_canvas_copy(path, root) or _quiz_id(root) not in whole:
            settings = files.get(f"{_quiz_id(root)}/assessment_meta.xml", b"")
            read_qti1(bank, root, texts, origin, shuffle=b"<shuffle_answers>true" in settings)
    note_absent_banks(bank, list(roots.values()))
    return bank.finish()


def _is_canvas_copy(path: str, root: Element) -> bool:
    return path.startswith("non_cc_assessments/") and root.find(".//item") is not None


def _quiz_id(root: Element) -> str:
    return next((child.get("ident", "") for child in root), "")


def _root_tag(data: bytes) -> str:
    found = _ROOT.match(decode(data[:_HEAD]))
    return found[1] if found else ""


def _parse(data: bytes) -> Element:
    """Without namespaces, which differ between versions of QTI and between its writers."""
    root = parse_xml(decode(data).lstrip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
