"""Writing questions as Moodle XML, which both Moodle and FOKE can import."""

import base64
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, PICTURE, Answer, Part, Question
from foke_core.content.richtext import IMAGE_SCHEME, from_plain, plain_text
from foke_core.formats.banks.building import literal, percent
from foke_core.formats.banks.cloze import write_cloze
from foke_core.formats.banks.keys import id_number
from foke_core.formats.banks.moodle_types import TOLERANCES, UNIT_MARKING
from foke_core.formats.banks.moodle_xml import FEEDBACKS, OWN_FLAGS
from foke_core.formats.lessons.outline import printable

IMAGE = re.compile(rf'src="({IMAGE_SCHEME}:([0-9a-f]{{64}}))"')

_TYPES = {
    "single-choice": "multichoice",
    "multiple-choice": "multichoice",
    "true-false": "truefalse",
    "short-answer": "shortanswer",
    "algebraic": "shortanswer",
}
# Moodle refuses a whole file in which one answer has a credit that is not on its list.
_CREDITS = {n / whole for whole in (1, 2, 3, 4, 5, 6, 10) for n in range(whole + 1)}
_CREDITS |= {1 / 7, 1 / 8, 1 / 9, 1 / 20}
_SUFFIXES = {b"\xff\xd8": "jpg", b"GIF8": "gif", b"RIFF": "webp", b"<": "svg"}

Images = Mapping[str, bytes]


def write_moodle_xml(questions: Iterable[Question], images: Images) -> bytes:
    root = Element("quiz")
    category: list[str] = []
    # A file cannot go back to having no category, so those without one come first.
    for question in sorted(questions, key=lambda question: bool(question.category)):
        if question.category != category:
            category = question.category
            # A slash in a name is doubled, and kept apart from the slashes between names.
            names = (re.sub("^(?=/)|(?<=/)$", " ", name.replace("/", "//")) for name in category)
            switch = SubElement(root, "question", type="category")
            _text(switch, "category", "/".join(["$course$", "top", *names]))
        root.append(_Writer(question, images).write())
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


class _Writer:
    def __init__(self, question: Question, images: Images) -> None:
        self.question, self.images = question, images
        kind = _TYPES.get(question.type, question.type)
        if kind == "calculated" and question.parts[0].picked:
            kind = "calculatedmulti"
        self.element = Element("question", type=kind)

    def write(self) -> Element:
        question, element = self.question, self.element
        _text(element, "name", question.name)
        is_cloze = question.type == "cloze"
        text = write_cloze(question.text, question.parts) if is_cloze else question.text
        self.rich(element, "questiontext", text)
        for tag, field in FEEDBACKS.items():
            if getattr(question, field):
                self.rich(element, tag, getattr(question, field))
        _values(element, defaultgrade=question.points, idnumber=id_number(question.key))
        _values(element, **{tag: 1 for tag, field in OWN_FLAGS.items() if getattr(question, field)})
        if question.type == "matching":
            self.rows()
        elif question.parts and not is_cloze:
            self.part(question.parts[0])
        if question.type == "calculated":
            _datasets(element, question.variables)
        for hint in question.hints:
            self.rich(element, "hint", hint)
        if question.tags:
            tags = SubElement(element, "tags")
            for tag in question.tags:
                _text(tags, "tag", tag)
        return element

    def part(self, part: Part) -> None:
        if part.picked:
            _values(self.element, single=part.kind != "many", shuffleanswers=part.shuffle)
        elif part.kind == "number":
            _units(self.element, part)
        else:
            _values(self.element, usecase=int(part.case_sensitive))
        if part.kind == "algebra":
            _values(self.element, foke_algebra=1)
        for answer in part.answers:
            self.answer(part, answer)

    def answer(self, part: Part, answer: Answer) -> None:
        if self.question.type == "true-false":
            element = _text(self.element, "answer", answer.text.lower())
        elif part.picked:
            element = self.rich(self.element, "answer", answer.text)
        else:
            starred = part.kind == "algebra" and answer.text != ANYTHING
            element = _text(
                self.element, "answer", literal(answer.text) if starred else answer.text
            )
        element.attrib |= _fractions(answer.credit)
        self.rich(element, "feedback", answer.feedback)
        if self.question.type in ("numerical", "calculated"):
            _values(element, tolerance=answer.tolerance)
        if self.question.type == "calculated":
            _values(
                element,
                tolerancetype=_code(TOLERANCES, answer.tolerance_kind),
                correctanswerformat=2 if answer.significant else 1,
                correctanswerlength=answer.digits,
            )

    def rows(self) -> None:
        parts = self.question.parts
        _values(self.element, shuffleanswers=parts[0].shuffle)
        right = [answers[0].text for answers in self.question.right]
        rows = [(p.label, text, p.feedback) for p, text in zip(parts, right, strict=True)]
        rows += [("", answer.text, "") for answer in parts[0].answers if answer.text not in right]
        for label, text, feedback in rows:
            row = self.rich(self.element, "subquestion", label)
            _text(row, "answer", plain_text(text) or PICTURE)
            if from_plain(plain_text(text)) != text:
                self.rich(row, "foke_answer", text)
            if feedback:
                self.rich(row, "foke_feedback", feedback)

    def rich(self, parent: Element, tag: str, rich: str) -> Element:
        files = {}

        def link(found: re.Match[str]) -> str:
            data = self.images.get(found[1], b"")
            start = data[:100].lstrip(b"\xef\xbb\xbf \r\n\t")
            suffix = next((s for magic, s in _SUFFIXES.items() if start.startswith(magic)), "png")
            files[name := f"{found[2][:16]}.{suffix}"] = data
            return f'src="@@PLUGINFILE@@/{name}"'

        element = _text(parent, tag, IMAGE.sub(link, rich))
        element.set("format", "html")
        for name, data in files.items():
            file = SubElement(element, "file", name=name, path="/", encoding="base64")
            file.text = base64.b64encode(data).decode()
        return element


@lru_cache
def _fractions(credit: float) -> dict[str, str]:
    listed = min(_CREDITS, key=lambda each: abs(each - abs(credit)))
    written, exact = percent(round(listed if credit >= 0 else -listed, 7)), percent(credit)
    return {"fraction": written} | ({} if written == exact else {"foke_fraction": exact})


def _units(element: Element, part: Part) -> None:
    if not (units := part.units):
        _values(element, unitgradingtype=0, unitpenalty=0.1, showunits=3, unitsleft=0)
        return
    _values(element, unitgradingtype=_code(UNIT_MARKING, units.marked), unitpenalty=units.penalty)
    _values(element, showunits=2 * units.listed, unitsleft=int(units.before))
    holder = SubElement(element, "units")
    for name, multiplier in units.multipliers.items():
        _values(SubElement(holder, "unit"), multiplier=multiplier, unit_name=name)


def _datasets(element: Element, variables: dict[str, list[float]]) -> None:
    holder = SubElement(element, "dataset_definitions")
    for name, values in variables.items():
        dataset = SubElement(holder, "dataset_definition")
        decimals = max(len(f"{value:.9f}".rstrip("0").partition(".")[2]) for value in values)
        facts = {"status": "private", "name": name, "distribution": "uniform"}
        facts |= {"minimum": write_number(min(values)), "maximum": write_number(max(values))}
        for tag, text in (facts | {"decimals": str(decimals)}).items():
            _text(dataset, tag, text)
        _values(dataset, type="calculated", itemcount=len(values), number_of_items=len(values))
        items = SubElement(dataset, "dataset_items")
        for number, value in enumerate(values, 1):
            _values(SubElement(items, "dataset_item"), number=number, value=value)


def _code(codes: Mapping[str, str], meaning: str) -> str:
    return next(code for code in codes if codes[code] == meaning)


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = printable(text)
    return element


def _values(parent: Element, **values: str | float) -> None:
    for tag, value in values.items():
        if isinstance(value, bool):
            value = str(value).lower()
        text = printable(value) if isinstance(value, str) else write_number(value)
        SubElement(parent, tag).text = text
