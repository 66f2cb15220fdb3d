"""One shape for every kind of question: a text, and parts that are each answered and marked."""

import re
from typing import Literal

from pydantic import BaseModel

from foke_core.content.richtext import plain_text
from foke_core.content.translation import gettext as _

QuestionType = Literal[
    "single-choice",
    "multiple-choice",
    "true-false",
    "short-answer",
    "numerical",
    "algebraic",
    "matching",
    "cloze",
    "calculated",
    "essay",
]

# What a student entered, part by part: the indexes of the answers chosen, or the text typed.
Response = list[list[str]]

GAP = re.compile(r"\{#(\d{1,3})\}")  # in a cloze text, {#1} is the place of the first part
ANYTHING = "*"  # in a typed answer, any run of characters; \* is the star itself
PICTURE = "(picture)"  # in plain text, a choice that has no words
FULL = 0.999  # files give thirds as 33.33%, so this much credit is all of it


class Answer(BaseModel):
    text: str  # rich text for a choice, plain text for what is typed, a formula if calculated
    credit: float  # the share of the part's marks; negative for a penalty
    feedback: str = ""
    tolerance: float = 0
    tolerance_kind: Literal["absolute", "relative", "geometric"] = "absolute"
    digits: int = 2  # how a calculated value is shown: decimals, or significant figures
    significant: bool = False


class Units(BaseModel):
    multipliers: dict[str, float]  # how many of each unit make one of the first
    marked: Literal["no", "of-credit", "of-question"] = "no"  # what the penalty is a share of
    penalty: float = 0.1
    listed: bool = False  # students are told which units there are
    before: bool = False  # as in $5


class Part(BaseModel):
    kind: Literal["one", "many", "dropdown", "text", "number", "algebra"]
    answers: list[Answer]
    label: str = ""  # rich text beside the input, as in matching
    weight: float = 1
    shuffle: bool = False  # the choices; in matching, whose choices always move, the rows
    case_sensitive: bool = False
    units: Units | None = None
    feedback: str = ""  # in matching, rich text shown when this row is wrong

    @property
    def picked(self) -> bool:
        """Whether the student picks among the answers, rather than typing one."""
        return self.kind in ("one", "many", "dropdown")

    def written(self, answer: Answer) -> str:
        """An answer as plain text, as a student would give it."""
        if self.picked:
            return plain_text(answer.text) or PICTURE
        if self.kind == "text":
            return re.sub(r"(?<!\\)\*+", "…", answer.text).replace("\\*", "*")
        if self.units and self.units.multipliers:
            unit = next(iter(self.units.multipliers))
            return f"{unit} {answer.text}" if self.units.before else f"{answer.text} {unit}"
        return answer.text


class Question(BaseModel):
    key: str  # stays the same when the bank is exported again, so that a revision updates
    name: str
    type: QuestionType
    text: str  # rich text
    parts: list[Part] = []
    feedback: str = ""  # rich text shown after any answer: often the author's worked solution
    category: list[str] = []
    tags: list[str] = []
    points: float = 1
    right_feedback: str = ""
    partial_feedback: str = ""
    wrong_feedback: str = ""
    hints: list[str] = []  # rich text, gentlest first
    guidance: str = ""  # rich text for whoever marks an essay; never shown to students
    all_or_nothing: bool = False
    no_repeats: bool = False  # the same words in two gaps count once
    variables: dict[str, list[float]] = {}  # the n-th value of each makes the n-th variant
    edited_from: str = ""  # once a teacher has changed it in FOKE, the digest of what it was

    @property
    def stem(self) -> str:
        """The question as plain text."""
        text = plain_text(GAP.sub("_____", self.text) if self.type == "cloze" else self.text)
        return "\n".join(filter(None, [text, *(plain_text(part.label) for part in self.parts)]))

    @property
    def choices(self) -> list[str]:
        """Everything that a student can pick, as plain text."""
        picked = (part for part in self.parts if part.picked)
        return list(dict.fromkeys(plain_text(a.text) for part in picked for a in part.answers))

    @property
    def answerable(self) -> bool:
        """Whether FOKE can mark it at once. Essays go to homework instead."""
        return bool(self.parts)

    @property
    def solution(self) -> str:
        """The right answer as plain text; for an essay, the notes for its marker."""
        if not self.parts:
            return plain_text(self.guidance)
        pairs = zip(self.parts, self.right, strict=True)
        return self.summary([[part.written(answer) for answer in right] for part, right in pairs])

    @property
    def shown_solution(self) -> str:
        """For a page: `solution` goes into prompts and caches, so it is the same for everybody."""
        if self.type == "true-false":
            return _("True") if self.solution == "True" else _("False")
        return self.solution

    @property
    def right(self) -> list[list[Answer]]:
        """For each part, what a student would give for the most credit."""
        chosen: list[list[Answer]] = []
        used: set[str] = set()
        for part in self.parts:
            earning = [a for a in part.answers if a.credit > 0 and a.text.lower() not in used]
            best = sorted(earning, key=lambda answer: -answer.credit)[:1]
            chosen.append(earning if part.kind == "many" else best)
            if self.no_repeats:
                used.update(answer.text.lower() for answer in chosen[-1])
        return chosen

    def summary(self, entries: list[list[str]]) -> str:
        """One line for what was given, in plain text, for each part."""
        lines = []
        for number, (part, entry) in enumerate(zip(self.parts, entries, strict=True), 1):
            line = "; ".join(entry) or "(blank)"
            if part.label:
                line = f"{plain_text(part.label) or PICTURE} → {line}"
            elif len(self.parts) > 1:
                line = f"({number}) {line}"
            lines.append(line)
        return "; ".join(lines)
