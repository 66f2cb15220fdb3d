"""What the editor tells teachers about each type of question."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy

from foke_core.content.question import QuestionType

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

TEXT_HELP = gettext_lazy(
    r"Put maths between \( and \), and code between ` marks. Text that starts with <p> is HTML."
)


class Words(NamedTuple):
    name: "StrOrPromise"
    help: "StrOrPromise"

    @property
    def summary(self) -> str:
        return f"{self.help.partition('.')[0]}."


TYPES: dict[QuestionType, Words] = {
    "single-choice": Words(
        gettext_lazy("Single choice"), gettext_lazy("Students choose one answer.")
    ),
    "multiple-choice": Words(
        gettext_lazy("Multiple choice"),
        gettext_lazy(
            "Students choose all that apply. The right choices share the credit, "
            "and each wrong one costs as much as a right one earns."
        ),
    ),
    "true-false": Words(gettext_lazy("True or false"), gettext_lazy("Students judge a statement.")),
    "short-answer": Words(
        gettext_lazy("Short answer"),
        gettext_lazy(
            r"Students type a word or phrase. The first answer that fits counts. "
            r"A * stands for anything; write \* for a star."
        ),
    ),
    "numerical": Words(
        gettext_lazy("Number"),
        gettext_lazy(
            "Students type a number. The first answer that fits counts; * fits any number."
        ),
    ),
    "algebraic": Words(
        gettext_lazy("Algebra"),
        gettext_lazy(
            "Students type an expression or an equation. Anything equal is accepted: "
            "1+2x for 2x+1, but also (x+1)^2 for x^2+2x+1."
        ),
    ),
    "matching": Words(
        gettext_lazy("Matching"),
        gettext_lazy(
            "Students pick a match for each item. A match with no item is one more wrong choice."
        ),
    ),
    "cloze": Words(
        gettext_lazy("Fill in the gaps"),
        gettext_lazy(
            "Students complete a text. Write each gap as Moodle does, with = before what is right: "
            "{1:SHORTANSWER:=line~=straight line} for words, {1:NUMERICAL:=3:0.1} for 3 "
            "give or take 0.1, and {1:MULTICHOICE:above~=below} for a dropdown."
        ),
    ),
    "calculated": Words(
        gettext_lazy("Calculated"),
        gettext_lazy(
            "Students get different numbers. Write {a} in the question where a variable goes, "
            "and a formula such as {a} * {b} / 2 as the answer."
        ),
    ),
    "essay": Words(
        gettext_lazy("Essay"),
        gettext_lazy("Essays are not asked in practice. Set them as homework."),
    ),
}
