"""Blackboard's dialect of QTI 1.2, reshaped as the usual one."""

from xml.etree.ElementTree import Element, SubElement

from foke_core.content.checks import check_size
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.collecting import unsupported

_KINDS = {
    "Multiple Choice": "",
    "Multiple Answer": "",
    "True/False": "true_false_question",
    "Fill in the Blank": "short_answer_question",
    "Numeric": "numerical_question",
    "Ordering": "",
    "Matching": "matching",
    "Essay": "essay",
    "Short Response": "essay",
}


def reshape(item: Element, kind: str) -> str:
    """Returns the usual name of its type. Other types look like these, but mean something else."""
    if kind not in _KINDS:
        raise unsupported(kind)
    if not _KINDS[kind] and item.findtext(".//bbmd_partialcredit") == "true":
        raise unsupported(_("{kind} with partial credit").format(kind=kind))
    if item.find(".//varsubset") is not None:
        raise unsupported(_("{kind} with a pattern").format(kind=kind))
    if kind == "Matching":
        _join_lists(item)
    return _KINDS[kind]


def _join_lists(item: Element) -> None:
    """Each row's text follows its input, whose empty choices stand for those of a shared list."""
    for holder in item.findall(".//flow[@class='RIGHT_MATCH_BLOCK']/..")[:1]:
        shared = holder.findall("flow[@class='RIGHT_MATCH_BLOCK']")[0]
        holder.remove(shared)
        rows = item.findall(".//response_lid/..")
        check_size(len(rows), len(list(shared.iter())) // 10)  # a choice takes a few elements
        for row in rows:
            response = row.findall("response_lid")[0]
            for label, text in zip(list(response.iter("response_label")), shared, strict=False):
                label.append(text)
            for text in row.findall("flow"):
                row.remove(text)
                SubElement(response, "flow_mat").append(text)
