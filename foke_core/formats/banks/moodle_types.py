"""How each of Moodle's question types becomes parts."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal
from xml.etree.ElementTree import Element

from foke_core.content.checks import BadQuestion, check_size
from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, Answer, Part, Question, Units
from foke_core.content.richtext import from_plain, plain_text
from foke_core.content.translation import gettext
from foke_core.formats.banks import building
from foke_core.formats.banks.building import TYPE_OF_PART, share, stated
from foke_core.formats.banks.cloze import read_cloze
from foke_core.formats.banks.moodle_item import Item, flag, text_of

TOLERANCES: dict[str, Literal["absolute", "relative", "geometric"]] = {
    "1": "relative",
    "2": "absolute",
    "3": "geometric",
}
UNIT_MARKING: dict[str, Literal["no", "of-credit", "of-question"]] = {
    "0": "no",
    "1": "of-credit",
    "2": "of-question",
}


def _answers(item: Item, *, picked: bool = False) -> list[Answer]:
    return [
        Answer(
            text=item.rich(element) if picked else text_of(element),
            credit=share(element.get("foke_fraction") or element.get("fraction")),
            feedback=item.rich(element.find("feedback")),
            tolerance=stated(element.findtext("tolerance") or item.element.findtext("tolerance")),
            tolerance_kind=TOLERANCES.get(element.findtext("tolerancetype", ""), "absolute"),
            digits=int(min(max(stated(element.findtext("correctanswerlength"), 2), 0), 15)),
            significant=element.findtext("correctanswerformat") == "2",
        )
        for element in item.element.findall("answer")
    ]


def _only(question: Question, part: Part) -> None:
    question.type, question.parts = TYPE_OF_PART[part.kind], [part]


def _choice(item: Item, question: Question) -> None:
    part = Part(kind="one" if flag(item.element, "single", True) else "many", answers=[])
    part.answers = [answer for answer in _answers(item, picked=True) if answer.text]
    part.shuffle = flag(item.element, "shuffleanswers")
    _only(question, part)


def _true_false(item: Item, question: Question) -> None:
    answers = _answers(item)
    if not any(answer.credit > 0 for answer in answers):
        raise BadQuestion(gettext("No answer is marked as right."))
    said = {plain_text(answer.text).lower(): answer for answer in answers}
    if not said.keys() <= {"true", "false"}:
        # Other words stay as they are, since their order does not tell which one means true.
        _only(question, Part(kind="one", answers=_answers(item, picked=True)))
        return
    true, false = (said.get(word, Answer(text="", credit=0)) for word in ("true", "false"))
    part = building.true_false(true.credit > false.credit, true.feedback, false.feedback)
    question.type, question.parts = "true-false", [part]


def _short_answer(item: Item, question: Question) -> None:
    part = Part(kind="text", answers=[answer for answer in _answers(item) if answer.text])
    part.case_sensitive = flag(item.element, "usecase")
    if flag(item.element, "foke_algebra"):
        part.kind = "algebra"
        for answer in part.answers:
            answer.text = answer.text.replace("\\*", "*")
    _only(question, part)


def _numerical(item: Item, question: Question) -> None:
    answers = _answers(item)
    for answer in answers:
        answer.text = answer.text or ANYTHING
        if re.fullmatch(r"[-+]?[\d,]+", answer.text) and "," in answer.text:
            answer.text = write_number(stated(answer.text))
    _only(question, Part(kind="number", answers=answers, units=_units(item.element)))


def _units(element: Element) -> Units | None:
    multipliers = {
        name: stated(unit.findtext("multiplier"), 1)
        for unit in element.iterfind("units/unit")
        if (name := text_of(unit.find("unit_name")))
    }
    if not multipliers:
        return None
    return Units(
        multipliers=multipliers,
        marked=UNIT_MARKING.get(element.findtext("unitgradingtype", ""), "no"),
        penalty=stated(element.findtext("unitpenalty"), 0.1),
        listed=element.findtext("showunits") in ("1", "2"),
        before=flag(element, "unitsleft"),
    )


def _calculated(read: Callable[[Item, Question], None], item: Item, question: Question) -> None:
    read(item, question)
    question.type = "calculated"
    for dataset in item.element.iterfind("dataset_definitions/dataset_definition"):
        rows = dataset.findall("dataset_items/dataset_item")
        rows.sort(key=lambda row: stated(row.findtext("number")))
        values = [stated(row.findtext("value")) for row in rows]
        question.variables[text_of(dataset.find("name"))] = values


def _matching(item: Item, question: Question) -> None:
    rows = item.element.findall("subquestion")
    pairs = []
    for row in rows:
        formatted = row.find("foke_answer")  # Moodle's own is plain text
        right = item.rich(formatted) or from_plain(text_of(row.find("answer")))
        pairs.append((item.rich(row), right))
    question.type = "matching"
    question.parts = building.matching(pairs, flag(item.element, "shuffleanswers", True))
    asked = (row for row, (left, _) in zip(rows, pairs, strict=True) if left)
    for part, row in zip(question.parts, asked, strict=False):
        part.feedback = item.rich(row.find("foke_feedback"))


def _ordering(item: Item, question: Question) -> None:
    grading = item.element.findtext("gradingtype", "0").strip()
    whole = item.element.findtext("selecttype", "0").strip() in ("0", "ALL")
    if not whole or grading not in ("-1", "ALL_OR_NOTHING", "0", "ABSOLUTE_POSITION"):
        raise BadQuestion(gettext("FOKE marks an ordering only by position or as all or nothing."))
    question.type, question.all_or_nothing = "matching", grading in ("-1", "ALL_OR_NOTHING")
    question.parts = building.ordering([item.rich(a) for a in item.element.findall("answer")])


def _cloze(item: Item, question: Question) -> None:
    holder = item.element.find("questiontext")
    question.type = "cloze"
    rich = partial(item.rich, holder)
    text, question.parts = read_cloze(text_of(holder), rich)
    question.text = rich(text)
    weights = sum(part.weight for part in question.parts)
    question.points = stated(item.element.findtext("defaultgrade"), weights)


def _missing_words(item: Item, question: Question) -> None:
    options = [*item.element.findall("selectoption"), *item.element.findall("dragbox")]
    check_size(0, len(options))
    words = [(item.rich(option), option.findtext("group", "1")) for option in options]
    shuffle = flag(item.element, "shuffleanswers", True)

    def gap(found: re.Match[str]) -> str:
        if not 0 < int(found[1]) <= len(words):
            raise BadQuestion(
                gettext("Its text asks for choice {found}, which it does not have.").format(
                    found=found[1]
                )
            )
        right, group = words[int(found[1]) - 1]
        offered = [word for word, other in words if other == group and word]
        question.parts.append(building.dropdown(offered, right, shuffle=shuffle))
        check_size(len(question.parts), 0)
        return f"{{#{len(question.parts)}}}"

    question.type, question.text = "cloze", re.sub(r"\[\[(\d{1,4})\]\]", gap, question.text)


READERS: dict[str, Callable[[Item, Question], None]] = {
    "multichoice": _choice,
    "truefalse": _true_false,
    "shortanswer": _short_answer,
    "numerical": _numerical,
    "calculated": partial(_calculated, _numerical),
    "calculatedsimple": partial(_calculated, _numerical),
    "calculatedmulti": partial(_calculated, _choice),
    "matching": _matching,
    "match": _matching,
    "ordering": _ordering,
    "cloze": _cloze,
    "multianswer": _cloze,
    "gapselect": _missing_words,
    "ddwtos": _missing_words,
    "essay": lambda _item, _question: None,
}
