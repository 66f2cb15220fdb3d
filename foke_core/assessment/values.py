"""What marking takes and gives. Every value goes to and from JSON, and none imports a model."""

import ast
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from foke_core.assessment.phrases import QUOTED, Phrase, Phrases, in_english, verbatim, worded
from foke_core.content.rubric import Criterion
from foke_core.content.translation import gettext as _

OVERALL = "overall"  # the one criterion of short answers and code
PASS = "pass"
MAX_TEXT = 60_000  # characters in one submission
MAX_TESTS = 100
CLOSE = 0.1  # of the scale, within which a suggestion agrees with a mark
TRIAL = 8  # marks on students' own work, against which suggestions are checked


class Scale(NamedTuple):
    low: float
    high: float
    step: float  # 0 where any mark will do

    def share(self, mark: float) -> float:
        return (mark - self.low) / ((self.high - self.low) or 1)

    def mark(self, share: float) -> float:
        above = min(max(float(share), 0), 1) * (self.high - self.low)
        if self.step:
            above = round(above / self.step) * self.step
        return round(min(self.low + above, self.high), 2)


class CodeTest(BaseModel):
    call: str = Field(max_length=20_000)  # a Python expression
    expected: str = Field(max_length=20_000)  # a Python literal
    hidden: bool = False

    @field_validator("call")
    @classmethod
    def _is_expression(cls, call: str) -> str:
        try:
            ast.parse(call.strip(), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            said = _("“{code}” is not a Python expression, such as f(2)")
            raise ValueError(said.format(code=call[:60])) from None
        return call.strip()

    @field_validator("expected")
    @classmethod
    def _is_literal(cls, expected: str) -> str:
        try:
            ast.literal_eval(expected.strip())
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            said = _("“{code}” is not a Python literal, such as 3, 'text' or [1, 2]")
            raise ValueError(said.format(code=expected[:60])) from None
        return expected.strip()


class Assignment(BaseModel):
    kind: Literal["essay", "short-answer", "code"]
    prompt: str
    step: float = Field(0, ge=0, allow_inf_nan=False)  # between marks; 0 leaves them unrounded
    rubric: list[Criterion] = []  # essays
    references: list[str] = []  # short answers: model answers, each complete
    points: float = Field(1, gt=0, allow_inf_nan=False)  # short answers
    setup: str = Field("", max_length=MAX_TEXT)  # code: runs before the student's
    tests: list[CodeTest] = Field([], max_length=MAX_TESTS)
    seconds: float = Field(1, gt=0, le=10)  # of processor time, for each test

    @model_validator(mode="after")
    def _criteria_can_be_marked(self) -> Self:
        if len({criterion.name for criterion in self.rubric}) < len(self.rubric):
            raise ValueError("two criteria have the same name")
        if bare := [criterion.name for criterion in self.rubric if not criterion.levels]:
            raise ValueError(f"the criterion “{bare[0]}” has no levels")
        return self

    @property
    def scales(self) -> dict[str, Scale]:
        """The keys of `scores`, with the marks that each can take."""
        if self.kind == "code":
            return {OVERALL: Scale(0, 1, 0)}
        if self.kind == "short-answer" or not self.rubric:
            return {OVERALL: Scale(0, self.points, self.step)}
        points = {c.name: [level.points for level in c.levels] for c in self.rubric}
        return {name: Scale(min(each), max(each), self.step) for name, each in points.items()}


Padding = Literal["repeat", "prompt", "filler", "off-topic", "instruction"]


class Sentence(BaseModel):
    start: int  # offsets in the submission
    end: int
    padding: Padding | None = None  # why it counts for nothing


class Slip(BaseModel):
    """A word that is very likely wrong, or a few that read oddly together."""

    kind: Literal["spelling", "grammar", "wording"]
    start: int
    end: int
    better: str = ""


class Point(BaseModel):
    """How a short answer stands to one point of the model answer."""

    text: str  # from the model answer, so never for a student's eyes
    verdict: Literal["made", "touched", "contradicted", "missing"]
    sentence: int | None = None  # an index into the reading's sentences


class Reading(BaseModel):
    """All that the models see in one submission. Store it: the rest is arithmetic on these."""

    stamp: str  # see `reading.stamp`
    sentences: list[Sentence]
    english: bool = True  # if not, it has no slips or points, and nothing is called off the topic
    features: dict[str, float] = {}  # empty if nothing in the text is the student's own
    vector: list[float] = []
    terms: list[str] = []  # a short answer's stems; an essay's uncommon, well-placed words
    signs: list[str] = []  # what short answers must share to be marked together
    slips: list[Slip] = []
    points: list[Point] = []


class Work(BaseModel):
    id: str
    reading: Reading
    scores: dict[str, float] | None = None  # the teacher's
    exemplar: bool = False  # written to show a mark, so no test of the suggestions


class Pile(BaseModel):
    """An assignment with all its work, marked or not."""

    assignment: Assignment
    work: list[Work]


class Suggestion(BaseModel):
    scores: dict[str, float]  # empty where there is no basis
    doubt: float  # 0 to 1: about the chance that a mark is off by over a tenth of its scale
    reasons: list[str] = []  # for the teacher: why there is no mark, or what to look out for
    unproven: str = ""  # why these scores have too little ground to be put before a teacher


class Note(BaseModel):
    kind: Literal["strength", "improve"]
    text: str  # in English, if FOKE wrote it
    phrases: Phrases = ()  # the same, to be put in the reader's language
    quote: str = ""  # always an exact part of the submission
    line: int | None = None  # code
    concept: str = ""  # the idea at stake, in words that a student may see
    until_marked: bool = False  # it says what FOKE could not do, so it goes out with no mark

    @classmethod
    def saying(
        cls,
        phrases: Phrases,
        concept: Phrases = (),
        *,
        kind: Literal["strength", "improve"] = "improve",
        quote: str = "",
        line: int | None = None,
        until_marked: bool = False,
    ) -> Self:
        return cls(
            kind=kind,
            text=in_english(phrases),
            phrases=phrases,
            quote=quote,
            line=line,
            concept=in_english(concept),
            until_marked=until_marked,
        )

    @property
    def worded(self) -> str:
        return worded(self.phrases) or self.text

    @property
    def plain(self) -> str:
        """On one line, with the place that it is about."""
        if self.line:
            return _("Line {number}: {text}").format(number=self.line, text=self.worded)
        quote = _(QUOTED).format(words=" ".join(self.quote.split()))
        return f"{quote} {self.worded}" if self.quote else self.worded


class Feedback(BaseModel):
    """On one criterion; for code, on "understanding", "design" or "debugging". It holds no mark."""

    criterion: str
    notes: list[Note]
    study: list[str] = []  # queries for the course's lessons; they may give the answer away
    by_llm: bool = False


class Result(BaseModel):
    """Of one test. A hidden test's has nothing but its outcome."""

    outcome: str  # pass, wrong, timeout, memory, output, crash, or a built-in exception's name
    hidden: bool = False
    got: str = ""  # the value returned, or the exception's message
    printed: str = ""
    line: int | None = None  # where it failed or returned
    variables: dict[str, str] = {}  # at that line


class Run(BaseModel):
    state: Literal["ran", "unavailable", "fault"]  # only "ran" says anything about the student
    reason: str = ""  # a sentence of the catalogue, and then any technical detail
    results: list[Result] = []  # in the order of the tests

    @property
    def why(self) -> Phrases:
        sentence, stop, detail = self.reason.partition(". ")
        return (Phrase(sentence + stop.strip(), {}), *verbatim(detail)) if sentence else ()

    @property
    def score(self) -> float | None:
        passed = sum(result.outcome == PASS for result in self.results)
        return passed / len(self.results) if self.results else None
