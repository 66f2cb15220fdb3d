"""One QTI 1.2 item, taken apart: its text, its inputs, and the rules that score them."""

import html
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from foke_core.content.checks import check_size
from foke_core.formats.banks import blackboard
from foke_core.formats.banks.building import stated
from foke_core.formats.banks.rich import Texts

_RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")
# The names under which Canvas, Respondus and Blackboard keep feedback on the whole item.
_SHARED = {
    "general": re.compile(r"general_fb|.*_ALL|solution"),
    "right": re.compile(r"correct(_fb)?|.*_C"),
    "wrong": re.compile(r"(general_)?incorrect(_fb)?|.*_IC"),
}


@dataclass(frozen=True)
class Rule:
    tests: list[Element]  # comparisons that must hold
    denied: list[Element]  # and those that must not
    score: float
    feedback: str  # its own, without what the whole item shares


class Item:
    def __init__(self, element: Element, texts: Texts, shuffle: bool) -> None:
        self.element, self.texts, self.shuffle = element, texts, shuffle
        self.fields = metadata(element.find("itemmetadata"))
        kinds = ("question_type", "respondusapi_qtype", "cc_profile")
        self.kind = next((self.fields[kind] for kind in kinds if kind in self.fields), "")
        if blackboard_kind := element.findtext("itemmetadata/bbmd_questiontype"):
            self.kind = blackboard.reshape(element, blackboard_kind.strip())
        self.responses = [child for child in element.iter() if child.tag in _RESPONSES]
        check_size(len(self.responses), 0)
        self.stem = self.rich(element.find("presentation"))
        self.feedback = {
            feedback.get("ident", ""): self.rich(feedback)
            for feedback in element.iterfind("itemfeedback")
        }
        conditions = element.findall("resprocessing/respcondition")
        check_size(0, len(conditions) // 20)
        self.rules = [self._rule(condition, praise_scores=False) for condition in conditions]
        if not any(rule.score > 0 for rule in self.rules):
            # Respondus can give every choice 0, and show the right one only by its feedback.
            self.rules = [self._rule(condition, praise_scores=True) for condition in conditions]

    def rich(self, holder: Element | None) -> str:
        """The material in an element, without that of the inputs inside it."""
        return self.texts.rich(_markup(holder)) if holder is not None else ""

    def labels(self, response: Element) -> dict[str, str]:
        labels = list(response.iter("response_label"))
        check_size(0, len(labels))
        return {label.get("ident", ""): self.rich(label) for label in labels}

    def shared_feedback(self, kind: str) -> str:
        return "".join(
            text for name, text in self.feedback.items() if _SHARED[kind].fullmatch(name)
        )

    def _rule(self, condition: Element, *, praise_scores: bool) -> Rule:
        denied = {test for group in condition.iter("not") for test in group.iter()}
        tests = [test for test in condition.iter() if test.tag.startswith("var")]
        links = [link.get("linkrefid", "") for link in condition.iterfind("displayfeedback")]
        score = sum(map(_score, condition.iterfind("setvar")))
        if praise_scores:
            score = float(any(map(_SHARED["right"].fullmatch, links)))
        own = (name for name in links if not any(s.fullmatch(name) for s in _SHARED.values()))
        return Rule(
            tests=[test for test in tests if test not in denied],
            denied=[test for test in tests if test in denied],
            score=score,
            feedback="".join(self.feedback.get(name, "") for name in dict.fromkeys(own)),
        )


def metadata(holder: Element | None) -> dict[str, str]:
    fields = [] if holder is None else holder.findall("qtimetadata/*")
    return {f.findtext("fieldlabel", ""): f.findtext("fieldentry", "").strip() for f in fields}


def _score(change: Element) -> float:
    text = (change.text or "").strip()
    # Respondus counts right and wrong matches apart, and adds the count up at the end.
    if "incorrect" in change.get("varname", "").lower() or text.startswith("Respondus"):
        return 0
    score = 100 if text == "SCORE.max" else stated(text)
    return score * {"Set": 1, "Add": 1, "Subtract": -1}.get(change.get("action", "Set"), 0)


def _markup(holder: Element) -> str:
    pieces = []
    for child in holder:
        if child.tag in ("mattext", "matemtext", "mat_formattedtext"):
            text = (child.text or "") + "".join(tostring(tag, encoding="unicode") for tag in child)
            markup = child.get("texttype", child.get("type", "")).lower()
            is_html = "html" in markup or markup == "smart_text"
            pieces.append(text if is_html else html.escape(text.strip()).replace("\n", "<br>"))
        elif child.tag == "matimage":
            pieces.append(f'<img src="{html.escape(child.get("uri", ""))}" alt="">')
        elif child.tag not in (*_RESPONSES, "response_label", "altmaterial"):
            pieces.append(_markup(child))
    return " ".join(pieces)
