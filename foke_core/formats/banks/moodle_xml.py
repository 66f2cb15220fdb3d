"""Moodle XML. Backups are turned into the same elements, and read by the same code."""

import re
from xml.etree.ElementTree import Element

from foke_core.content.checks import BadQuestion
from foke_core.content.question import Question
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.building import stated
from foke_core.formats.banks.collecting import NOT_A_QUESTION, Bank, unsupported
from foke_core.formats.banks.keys import key_by_name
from foke_core.formats.banks.moodle_item import Item, flag, text_of
from foke_core.formats.banks.moodle_types import READERS
from foke_core.formats.contents import Contents

FEEDBACKS = {
    "generalfeedback": "feedback",
    "correctfeedback": "right_feedback",
    "partiallycorrectfeedback": "partial_feedback",
    "incorrectfeedback": "wrong_feedback",
    "graderinfo": "guidance",
}
# What Moodle has no setting for goes in elements of our own, which it passes over.
OWN_FLAGS = {"foke_all_or_nothing": "all_or_nothing", "foke_no_repeats": "no_repeats"}


def read_moodle_xml(name: str, root: Element) -> Contents:
    bank, category = Bank(), []
    for element in root.iterfind("question"):
        if element.get("type") == "category":
            category = category_path(text_of(element.find("category")))
        else:
            read_item(bank, element, category, name)
    return bank.finish()


def category_path(text: str) -> list[str]:
    names = [name.replace("//", "/").strip() for name in re.split(r"(?<!/)/(?!/)", text)]
    if re.fullmatch(r"\$\w+\$", names[0]):
        del names[0]
    return [name for name in names[names[:1] == ["top"] :] if name]


def read_item(bank: Bank, element: Element, category: list[str], file_name: str) -> Question | None:
    name, kind = text_of(element.find("name")), element.get("type", "")
    with bank.item(name):
        if kind not in READERS:
            raise _refusal(kind)
        item = Item(element, bank.contents)
        question = Question(key="", name=name, type="essay", text="", category=category)
        question.points = stated(element.findtext("defaultgrade"), 1)
        question.tags = [text for tag in element.iterfind("tags/tag") if (text := text_of(tag))]
        question.hints = [text for hint in element.iterfind("hint") if (text := item.rich(hint))]
        for tag, field in FEEDBACKS.items():
            setattr(question, field, item.rich(element.find(tag)))
        for tag, field in OWN_FLAGS.items():
            setattr(question, field, flag(element, tag))
        if kind not in ("cloze", "multianswer"):
            question.text = item.rich(element.find("questiontext"))
        READERS[kind](item, question)
        question.text += item.old_style_image()
        question.key = key_by_name(question, text_of(element.find("idnumber")), file_name)
        bank.add(question)
        return question
    return None


def _refusal(kind: str) -> BadQuestion:
    if kind in ("random", "randomsamatch"):
        return BadQuestion(
            _("It only draws other questions at random; those come in by themselves.")
        )
    if kind in ("ddmarker", "ddimageortext"):
        return BadQuestion(_("FOKE cannot ask students to drag things onto a picture."))
    if kind == "description":
        return BadQuestion(_(NOT_A_QUESTION))
    return unsupported(kind) if kind else BadQuestion(_("The file does not give its type."))
