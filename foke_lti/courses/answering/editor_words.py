"""What the editor tells teachers about each type of question."""

from typing import NamedTuple

from foke_core.content.question import QuestionType

TEXT_HELP = (
    r"Put maths between \( and \), and code between ` marks. Text that starts with <p> is HTML."
)


class Words(NamedTuple):
    name: str
    help: str

    @property
    def summary(self) -> str:
        return f"{self.help.partition('.')[0]}."


TYPES: dict[QuestionType, Words] = {
    "single-choice": Words("Single choice", "Students choose one answer."),
    "multiple-choice": Words(
        "Multiple choice",
        "Students choose all that apply. The right choices share the credit, "
        "and each wrong one costs as much as a right one earns.",
    ),
    "true-false": Words("True or false", "Students judge a statement."),
    "short-answer": Words(
        "Short answer",
        r"Students type a word or phrase. The first answer that fits counts. "
        r"A * stands for anything; write \* for a star.",
    ),
    "numerical": Words(
        "Number", "Students type a number. The first answer that fits counts; * fits any number."
    ),
    "algebraic": Words(
        "Algebra",
        "Students type an expression or an equation. Anything equal is accepted: "
        "1+2x for 2x+1, but also (x+1)^2 for x^2+2x+1.",
    ),
    "matching": Words(
        "Matching",
        "Students pick a match for each item. A match with no item is one more wrong choice.",
    ),
    "cloze": Words(
        "Fill in the gaps",
        "Students complete a text. Write each gap as Moodle does, with = before what is right: "
        "{1:SHORTANSWER:=line~=straight line} for words, {1:NUMERICAL:=3:0.1} for 3 give or take "
        "0.1, and {1:MULTICHOICE:above~=below} for a dropdown.",
    ),
    "calculated": Words(
        "Calculated",
        "Students get different numbers. Write {a} in the question where a variable goes, "
        "and a formula such as {a} * {b} / 2 as the answer.",
    ),
    "essay": Words("Essay", "Essays are not asked in practice. Set them as homework."),
}
