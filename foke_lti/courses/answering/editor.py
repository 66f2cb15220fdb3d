"""Writing and editing a question: one goes in, and a changed copy comes out."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from foke_core.content.checks import MAX_ANSWERS, BadQuestion, check
from foke_core.content.numbers import BadNumber, write_number
from foke_core.content.question import Answer, Part, Question, QuestionType, Units
from foke_core.formats.banks.building import TYPE_OF_PART, true_false
from foke_core.formats.banks.cloze import read_cloze, write_cloze
from foke_core.formats.banks.collecting import short_name
from foke_lti.courses.answering.editor_fields import AmountField, UnitsField, VariablesField
from foke_lti.courses.answering.editor_rows import read_answers, read_pairs, row_forms
from foke_lti.courses.answering.editor_text import SourceField, from_html, rich_from, to_source
from foke_lti.courses.answering.editor_words import TEXT_HELP, TYPES

MORE_ROWS = 3
_OUTCOMES = ("right_feedback", "partial_feedback", "wrong_feedback")
_GROUPS = (  # above the rows, below them, and folded away
    ("variables", "truth", "if_true", "if_false"),
    ("shuffle", "case_sensitive", "all_or_nothing", "guidance", "feedback"),
    ("name", "units", *_OUTCOMES, "category", "tags", "points"),
)
_RICH = ("feedback", "guidance", *_OUTCOMES)
_LINES = forms.Textarea(attrs={"rows": 3})


class QuestionForm(forms.Form):
    text = SourceField(gettext_lazy("Question"), rows=5, required=True, help_text=TEXT_HELP)
    variables = VariablesField(
        label=gettext_lazy("Variables"),
        widget=_LINES,
        required=False,
        help_text=gettext_lazy(
            "One on each line: a = 2 to 9, b = 1 to 5 by 0.5, or a list such as c = 3; 5; 8."
        ),
    )
    truth = forms.ChoiceField(
        label=gettext_lazy("The statement is"),
        choices=[
            ("", gettext_lazy("Choose…")),
            (str(True), gettext_lazy("True")),
            (str(False), gettext_lazy("False")),
        ],
    )
    if_true = SourceField(gettext_lazy("Feedback for “True”"), rows=1)
    if_false = SourceField(gettext_lazy("Feedback for “False”"), rows=1)
    shuffle = forms.BooleanField(label=gettext_lazy("Shuffle for each student"), required=False)
    case_sensitive = forms.BooleanField(
        label=gettext_lazy("Capital letters matter"), required=False
    )
    all_or_nothing = forms.BooleanField(
        label=gettext_lazy("Give credit only if all is right"), required=False
    )
    guidance = SourceField(
        gettext_lazy("Notes for marking"),
        rows=3,
        help_text=gettext_lazy("Students never see these."),
    )
    feedback = SourceField(
        gettext_lazy("Explanation"), rows=3, help_text=gettext_lazy("Shown after any answer.")
    )
    name = forms.CharField(
        label=gettext_lazy("Name"),
        required=False,
        help_text=gettext_lazy("Left empty, it is the question's first words."),
    )
    units = UnitsField(
        label=gettext_lazy("Units"),
        widget=_LINES,
        required=False,
        help_text=gettext_lazy("One on each line, the answer's own first: m = 1, then cm = 100."),
    )
    right_feedback = SourceField(gettext_lazy("Feedback if right"), rows=1)
    partial_feedback = SourceField(gettext_lazy("Feedback if partly right"), rows=1)
    wrong_feedback = SourceField(gettext_lazy("Feedback if wrong"), rows=1)
    category = forms.CharField(
        label=gettext_lazy("Category"),
        required=False,
        help_text=gettext_lazy("Such as Algebra / Fractions."),
    )
    tags = forms.CharField(
        label=gettext_lazy("Tags"),
        required=False,
        help_text=gettext_lazy("With commas between them."),
    )
    points = AmountField(label=gettext_lazy("Points"))


class Editor:
    def __init__(self, question: Question, data: QueryDict | None = None) -> None:
        self.question = question
        self.form = QuestionForm(data, initial=_initial(question))
        for name in _unused(question):
            del self.form.fields[name]
        self.words = TYPES[question.type]
        has_rows = question.type not in ("true-false", "cloze", "essay")
        self.rows = row_forms(question, data) if has_rows else None
        self.main_fields, self.later_fields, self.more_fields = (
            [self.form[name] for name in names if name in self.form.fields] for names in _GROUPS
        )

    @classmethod
    def with_more_rows(cls, question: Question, data: QueryDict) -> "Editor":
        data = data.copy()
        count = data.get("row-TOTAL_FORMS", "")
        old = int(count) if count.isdecimal() and len(count) < 4 else 0
        data["row-TOTAL_FORMS"] = str(min(old + MORE_ROWS, 2 * MAX_ANSWERS))
        editor = cls(question, data)
        for row in editor.rows.forms[old:] if editor.rows else []:
            for name, field in row.fields.items():
                data[row.add_prefix(name)] = field.initial or ""
        return editor

    def result(self) -> Question | None:
        """The edited question, or None, in which case the forms hold what is wrong."""
        if not all([self.form.is_valid(), self.rows is None or self.rows.is_valid()]):
            return None
        edited = self.question.model_copy(deep=True)
        try:
            self._apply(edited, self.form.cleaned_data)
            check(edited)
        except (BadQuestion, BadNumber) as error:
            self.form.add_error(None, str(error))
        except forms.ValidationError as error:
            self.form.add_error(None, error)
        else:
            edited.name = edited.name or short_name(edited.stem) or str(self.words.name)
            return edited
        return None

    def _apply(self, edited: Question, typed: dict[str, Any]) -> None:
        for name in typed.keys() & {"name", "points", "variables", "all_or_nothing"}:
            setattr(edited, name, typed[name])
        for name in typed.keys() & _RICH:
            setattr(edited, name, rich_from(typed[name], getattr(edited, name)))
        for name, between in (("category", " / "), ("tags", ",")):
            if name in self.form.changed_data:
                pieces = (piece.strip() for piece in typed[name].split(between))
                setattr(edited, name, [piece for piece in pieces if piece])

        source = typed["text"]
        if edited.type == "cloze":
            if source == self.form.initial["text"]:
                return
            source, edited.parts = read_cloze(source, from_html)
        edited.text = rich_from(source, edited.text)
        if edited.type == "true-false":
            true, false = (answer.feedback for answer in edited.parts[0].answers)
            feedback = rich_from(typed["if_true"], true), rich_from(typed["if_false"], false)
            edited.parts = [true_false(typed["truth"] == "True", *feedback)]
        elif edited.type == "matching":
            edited.parts = read_pairs(self.rows, typed["shuffle"])
        elif self.rows:
            part = edited.parts[0]
            part.answers = read_answers(self.rows, part)
            for name in typed.keys() & {"shuffle", "case_sensitive"}:
                setattr(part, name, typed[name])
            units = (part.units or Units(multipliers={})).model_copy()
            units.multipliers = typed.get("units", {})
            part.units = units if units.multipliers else None


def blank_question(kind: QuestionType, key: str) -> Question:
    question = Question(key=key, name="", type=kind, text="")
    kinds = {name: part for part, name in TYPE_OF_PART.items()} | {"calculated": "number"}
    if kind in kinds:
        part = Part.model_validate({"kind": kinds[kind], "answers": []})
        part.shuffle = part.picked
        question.parts = [part]
    if kind == "calculated":
        first = Answer(text="", credit=1, tolerance=0.01, tolerance_kind="relative")
        question.parts[0].answers = [first]
    if kind == "true-false":
        question.parts = [Part(kind="one", answers=[Answer(text="", credit=0)] * 2)]
    return question


def _initial(question: Question) -> dict[str, Any]:
    part = question.parts[0] if question.parts else Part(kind="one", answers=[], shuffle=True)
    text = to_source(question.text)
    initial = {name: to_source(getattr(question, name)) for name in _RICH} | {
        "text": write_cloze(text, question.parts) if question.type == "cloze" else text,
        "name": question.name,
        "points": write_number(question.points),
        "category": " / ".join(question.category),
        "tags": ", ".join(question.tags),
        "variables": question.variables,
        "all_or_nothing": question.all_or_nothing,
        "shuffle": part.shuffle,
        "case_sensitive": part.case_sensitive,
        "units": part.units.multipliers if part.units else {},
    }
    if question.type == "true-false":
        initial["if_true"], initial["if_false"] = (to_source(a.feedback) for a in part.answers)
        initial["truth"] = "".join(answer.text for answer in question.right[0])
    return initial


def _unused(question: Question) -> set[str]:
    """The fields that mean nothing for this question."""
    one_part = question.parts and question.type not in ("cloze", "true-false")
    kind = question.parts[0].kind if one_part else ""
    used = {
        "variables": question.type == "calculated",
        "shuffle": question.type == "matching" or kind in ("one", "many"),
        "case_sensitive": kind == "text",
        "units": kind == "number",
        "all_or_nothing": question.type in ("matching", "cloze") or kind == "many",
        "guidance": question.type == "essay",
    }
    used |= dict.fromkeys(("truth", "if_true", "if_false"), question.type == "true-false")
    used |= dict.fromkeys(_OUTCOMES, question.type != "essay")
    return {name for name, is_used in used.items() if not is_used}
