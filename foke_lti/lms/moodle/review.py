"""An attempt's review. It names no question, so each is known by what its HTML shows."""

from copy import deepcopy
from typing import Any

from pydantic import BaseModel

from foke_core.content.richtext import plain_text
from foke_core.formats.reports.cells import share
from foke_core.formats.reports.summaries import comparable
from foke_lti.lms.markup import parse, pictures, rich
from foke_lti.lms.native import LONGEST_ANSWER, Answer, Asked
from foke_lti.lms.wire import Wire


def _having(*names: str) -> str:
    tests = (f"contains(concat(' ', @class, ' '), ' {name} ')" for name in names)
    return f".//*[{' or '.join(tests)}]"


# What is there for screen readers or for this student alone.
_NOT_ASKED = _having(
    "accesshide", "sr-only", "visually-hidden", "icon", "questioncorrectnessicon", "answernumber",
    "specificfeedback", "feedbacktrigger", "feedbackspan", "outcome", "validationerror",
)  # fmt: skip
_GAPS = f"{_having('subquestion', 'drop')}|.//input[@type='text']|.//select"
_CHOICES = ".//*[@data-region='answer-label']|.//*[@class='answer']/div/label"


class Slot(BaseModel):
    slot: int
    type: str = ""
    html: str = ""
    state: str = ""  # left out if the student may not know which answers were right
    mark: str | None = None  # empty for a blank or an unmarked essay, absent if marks are hidden
    maxmark: float = 0

    @property
    def score(self) -> float | None:
        try:
            # Written in the site's language, without separators for thousands.
            return share(float((self.mark or "").replace(",", ".").replace("٫", ".")), self.maxmark)
        except (ValueError, ZeroDivisionError):
            return None


class Review(Wire):
    questions: list[Slot]

    @property
    def shows_marks(self) -> bool:
        """Whether Moodle gave marks, as it does if the student may see them."""
        return any(slot.mark is not None for slot in self.questions)

    @property
    def shows_correctness(self) -> bool:
        return any(slot.state for slot in self.questions)

    @property
    def shows_everything(self) -> bool:
        """Only a user with moodle/grade:viewhidden gets the history, whatever the quiz hides."""
        return any('<div class="history' in slot.html for slot in self.questions)


def read_slot(slot: Slot) -> tuple[Answer, Asked] | None:
    """None unless it is a question with a mark."""
    if slot.score is None:
        return None
    page = parse(slot.html)
    said = next(iter(page.xpath(_having("rightanswer"))), None)
    right = "" if said is None else plain_text(rich(deepcopy(said)))
    body = next(iter(page.xpath(_having("formulation"))), page)
    for element in body.xpath(f"{_NOT_ASKED}|.//script"):
        element.drop_tree()
    shown, given = pictures(body), _given(body)
    choices = sorted(rich(deepcopy(each)) for each in body.xpath(_choices_of(slot.type)))
    stem = next(iter(body.xpath(_having("qtext"))), body)
    for gap in stem.xpath(_GAPS):
        gap.clear(keep_tail=True)
        gap.tag, gap.text = "span", "_____"
    is_single = slot.type == "multichoice" and not body.xpath(".//input[@type='checkbox']")
    asked = Asked(
        text=rich(stem),
        choices=choices,
        right=_named(right, choices) if is_single else "",
        pictures=shown,
        varies=slot.type.startswith("calculated"),
    )
    return Answer(place=str(slot.slot), asked=asked.digest, score=slot.score, given=given), asked


def _choices_of(kind: str) -> str:
    return {"multichoice": _CHOICES, "match": f"{_having('answer')}//td[@class='text']"}.get(
        kind, "self::none"
    )


def _named(sentence: str, choices: list[str]) -> str:
    """The choice in "The correct answer is: …", in whatever language."""
    wanted = comparable(sentence.partition(":")[2])
    named = [choice for choice in choices if wanted and comparable(plain_text(choice)) == wanted]
    return named[0] if len(named) == 1 else ""


def _given(body: Any) -> str:
    entries = body.xpath(
        ".//input[@type='text']|.//input[@checked and @value!='-1']/.."
        f"|.//option[@selected and @value!='0' or @selected and ../option[@value='']]"
        f"|{_having('qtype_essay_response')}"
    )
    texts = (
        entry.get("value", "") if entry.tag == "input" else plain_text(rich(deepcopy(entry)))
        for entry in entries
    )
    return "; ".join(filter(None, texts))[:LONGEST_ANSWER]
