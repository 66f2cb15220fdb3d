"""The question bank in a Moodle backup (.mbz), reshaped as Moodle XML and read as that."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

from foke_core.content.checks import MAX_PARTS
from foke_core.content.question import GAP, Question
from foke_core.formats.banks.building import percent, stated
from foke_core.formats.banks.collecting import Bank
from foke_core.formats.banks.moodle_xml import FEEDBACKS, read_item
from foke_core.formats.contents import Contents
from foke_core.formats.xmltree import parse_xml

_NULL = "$@NULL@$"
_MARKUPS = {"0": "moodle_auto_format", "2": "plain_text", "4": "markdown"}
_SETTINGS = (
    *("single", "shuffleanswers", "usecase", "gradingtype", "selecttype"),
    *("unitgradingtype", "unitpenalty", "showunits", "unitsleft"),
)
_PRECISION = ("tolerance", "tolerancetype", "correctanswerlength", "correctanswerformat")
_DEEPEST_CATEGORY = 30

Files = Mapping[str, bytes]


def read_backup_bank(files: Files) -> tuple[Contents, dict[str, str]]:
    """The latest version of each question, and the keys by the ids that attempts use."""
    if "questions.xml" not in files:
        return Contents(), {}
    root = parse_xml(files["questions.xml"])
    for element in root.iter():
        if element.text == _NULL:
            element.text = ""
    backup, bank = _Backup(root, files), Bank()
    found: dict[str, Question] = {}
    for category in root.iterfind("question_category"):
        path = backup.path(category)
        for id_number, versions in _entries(category):
            latest = versions[-1]
            if latest.findtext("parent", "0") != "0" and latest.findtext("qtype") != "random":
                continue  # a gap of a cloze question
            element = backup.reshape(latest, id_number)
            if question := read_item(bank, element, path, ""):
                found |= {version.get("id", ""): question for version in versions}
    contents = bank.finish()
    return contents, {moodle_id: question.key for moodle_id, question in found.items()}


def _entries(category: Element) -> Iterator[tuple[str, list[Element]]]:
    """Each question's ID number and versions, oldest first. Before Moodle 4 there was only one."""
    for entry in category.iterfind("question_bank_entries/question_bank_entry"):
        versions = entry.findall("question_version/question_versions")
        versions.sort(key=lambda version: version.findtext("version", "").zfill(10))
        if questions := [q for version in versions for q in version.iterfind("questions/question")]:
            yield entry.findtext("idnumber", ""), questions
    for question in category.iterfind("questions/question"):
        yield question.findtext("idnumber", ""), [question]


class _Backup:
    def __init__(self, root: Element, files: Files) -> None:
        self.categories = {c.get("id"): c for c in root.iterfind("question_category")}
        self.questions = {q.get("id"): q for q in root.iterfind(".//questions/question")}
        self.files: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
        for file in parse_xml(files.get("files.xml", b"<files/>")):
            digest = file.findtext("contenthash", "")
            data = files.get(f"files/{digest[:2]}/{digest}")
            if data and file.findtext("component", "").startswith(("question", "qtype_")):
                path = f"{file.findtext('filepath', '')}{file.findtext('filename', '')}"
                owner = file.findtext("filearea", ""), file.findtext("itemid", "")
                self.files[owner][path.lstrip("/")] = data

    def path(self, category: Element) -> list[str]:
        names: list[str] = []
        current: Element | None = category
        while current is not None and len(names) < _DEEPEST_CATEGORY:
            names.insert(0, current.findtext("name", "").strip())
            current = self.categories.get(current.findtext("parent"))
        return names[names[:1] == ["top"] :]

    def reshape(self, source: Element, id_number: str) -> Element:
        kind = source.findtext("qtype", "")
        target = Element("question", type=kind)
        SubElement(target, "idnumber").text = id_number
        SubElement(target, "name").text = source.findtext("name")
        SubElement(target, "defaultgrade").text = source.findtext("defaultmark")
        stem = self.text(target, "questiontext", source, "questiontext")
        for tag in FEEDBACKS:
            if (holder := source.find(f".//{tag}/..")) is not None:
                self.text(target, tag, holder, tag, source.get("id"))
        _copy(source, target, _SETTINGS)
        tags = SubElement(target, "tags")
        for name in source.iterfind("tags/tag/rawname"):
            SubElement(tags, "tag").text = name.text
        for hint in source.iterfind("question_hints/question_hint"):
            self.text(target, "hint", hint, "hint")
        for match in source.iterfind("*/matches/match"):
            row = self.text(target, "subquestion", match, "questiontext")
            SubElement(row, "answer").text = match.findtext("answertext")
        self.answers(source, target, kind)
        _numbers(source, target)
        if kind == "multianswer":
            # Each gap is a question of its own, whose text is the gap as its author wrote it.
            ids = source.findtext(".//sequence", "").split(",")[:MAX_PARTS]
            gaps = {str(n): self.questions[i] for n, i in enumerate(ids, 1) if i in self.questions}
            stem.text = GAP.sub(
                lambda gap: gaps.pop(gap[1], Element("gone")).findtext("questiontext", gap[0]),
                stem.text or "",
            )
        return target

    def answers(self, source: Element, target: Element, kind: str) -> None:
        records = defaultdict(list)
        for record in [*source.iter("numerical_record"), *source.iter("calculated_record")]:
            records[record.findtext("answer")].append(record)
        for answer in source.iterfind("*/answers/answer"):
            if kind in ("gapselect", "ddwtos"):
                # The group is kept as the feedback: a number, or PHP's serialised object.
                option = self.text(target, "selectoption", answer, "answertext")
                group = re.search(r'draggroup";\w:(?:\d+:")?(\d+)', answer.findtext("feedback", ""))
                SubElement(option, "group").text = (
                    group[1] if group else answer.findtext("feedback")
                )
                continue
            element = self.text(target, "answer", answer, "answertext")
            element.set("fraction", _percent(answer.findtext("fraction", "")))
            self.text(element, "feedback", answer, "feedback")
            for record in records[answer.get("id")]:
                _copy(record, element, _PRECISION)

    def text(
        self, parent: Element, tag: str, source: Element, field: str, owner: str | None = None
    ) -> Element:
        markup = source.findtext(f"{field.replace('answertext', 'answer')}format", "")
        element = SubElement(parent, tag, format=_MARKUPS.get(markup, "html"))
        element.text = source.findtext(field)
        area = "answerfeedback" if tag == "feedback" else tag
        for name, data in self.files.get((area, owner or source.get("id", "")), {}).items():
            SubElement(element, "file", name=name).text = base64.b64encode(data).decode()
        return element


def _percent(fraction: str) -> str:
    return percent(stated(fraction)) if re.fullmatch(r"-?\d{1,9}(\.\d*)?", fraction) else fraction


def _copy(source: Element, target: Element, tags: tuple[str, ...]) -> None:
    target.extend(found for tag in tags if (found := source.find(f".//{tag}")) is not None)


def _numbers(source: Element, target: Element) -> None:
    units = SubElement(target, "units")
    for old in source.iter("numerical_unit"):
        unit = SubElement(units, "unit")
        SubElement(unit, "unit_name").text = old.findtext("unit")
        _copy(old, unit, ("multiplier",))
    SubElement(target, "dataset_definitions").extend(source.iter("dataset_definition"))
