"""The editor's rows: one for each answer, or for each pair in matching."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from foke_core.content.checks import MAX_ANSWERS, BadQuestion
from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, FULL, Answer, Part, Question
from foke_core.formats.banks import building
from foke_core.formats.banks.building import moodle_formula, percent, share
from foke_lti.courses.answering.editor_fields import AmountField, number_from
from foke_lti.courses.answering.editor_text import SourceField, rich_from, to_source

RIGHT, WRONG = "right", "wrong"
_PERCENTS = ("100", "75", "50", "25", "0", "-25", "-50", "-100")
_TOLERANCES = [
    ("absolute", gettext_lazy("an amount")),
    ("relative", gettext_lazy("a share (0.01 is 1%)")),
    ("geometric", gettext_lazy("a ratio")),
]


class AnswerForm(forms.Form):
    """A row whose answer is emptied is removed."""

    text = SourceField(gettext_lazy("Answer"), rows=1)
    credit = forms.ChoiceField()
    tolerance = AmountField(label=gettext_lazy("Give or take"), required=False)
    tolerance_kind = forms.ChoiceField(
        label=pgettext_lazy("kind of tolerance", "As"), choices=_TOLERANCES, initial="absolute"
    )
    feedback = SourceField(gettext_lazy("Feedback"), rows=1)

    def __init__(self, *args: Any, question: Question, **options: Any) -> None:
        super().__init__(*args, **options)
        self.part = question.parts[0]
        self.calculated = question.type == "calculated"
        self.before = self.initial.get("before") or Answer(text="", credit=0)
        own = [percent(answer.credit) for answer in self.part.answers]
        shares = sorted({*_PERCENTS, *own}, key=float, reverse=True)
        choices = [
            (RIGHT, _("Right")),
            (WRONG, _("Wrong")),
            *((s, f"{float(s):.4g}%") for s in shares),
        ]
        # A teacher who types one more answer nearly always means another that is accepted.
        usual = WRONG if self.part.picked else RIGHT
        self.fields["credit"] = forms.ChoiceField(
            label=_("Counts as"), choices=choices, initial=usual
        )
        if self.part.kind != "number":
            del self.fields["tolerance"]
        if self.part.kind != "number" or not self.calculated:
            del self.fields["tolerance_kind"]
        if self.part.picked:
            self.fields["text"].label = _("Choice")
        elif self.calculated:
            self.fields["text"].label = _("Formula")

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        if self.part.picked:
            return rich_from(text, self.before.text)
        if self.part.kind != "number" or text in ("", ANYTHING, self.before.text):
            return text
        return moodle_formula(text) if self.calculated else write_number(number_from(text))

    def clean_feedback(self) -> str:
        return rich_from(self.cleaned_data["feedback"], self.before.feedback)


class PairForm(forms.Form):
    label = SourceField(gettext_lazy("Item"), rows=1)
    text = SourceField(gettext_lazy("Its match"), rows=1)
    feedback = SourceField(gettext_lazy("Feedback if wrong"), rows=1)

    def __init__(self, *args: Any, question: Question, **options: Any) -> None:
        super().__init__(*args, **options)
        # Rows that share a match must go on sharing it, however its markup is written.
        self.matches = {to_source(a.text): a.text for p in question.parts[:1] for a in p.answers}

    def clean(self) -> dict[str, Any]:
        before = self.initial.get("before", {})
        typed = self.cleaned_data
        before["text"] = self.matches.get(typed.get("text", ""), "")
        return {name: rich_from(text, before.get(name, "")) for name, text in typed.items()}


def row_forms(question: Question, data: Any) -> Any:
    """The formset for the question's type."""
    is_matching = question.type == "matching"
    initial = _pair_rows(question) if is_matching else _answer_rows(question.parts[0])
    spare = max(1, (4 if is_matching or question.parts[0].picked else 2) - len(initial))
    factory = forms.formset_factory(
        PairForm if is_matching else AnswerForm, extra=spare, max_num=2 * MAX_ANSWERS
    )
    return factory(data, initial=initial, prefix="row", form_kwargs={"question": question})


def read_pairs(rows: Any, shuffle: bool) -> list[Part]:
    typed = [row.cleaned_data for row in rows if row.cleaned_data]
    parts = building.matching([(row["label"], row["text"]) for row in typed], shuffle)
    for part, row in zip(parts, (row for row in typed if row["label"]), strict=True):
        part.feedback = row["feedback"]
    return parts


def read_answers(rows: Any, part: Part) -> list[Answer]:
    kept = [row for row in rows if row.cleaned_data.get("text")]
    credits = _credits([row.cleaned_data["credit"] for row in kept], part)
    if credits != [answer.credit for answer in part.answers] and any(c > 0 for c in credits):
        most = sum(c for c in credits if c > 0) if part.kind == "many" else max(credits)
        if most < FULL:
            told = _("The best answer would earn only {most:.0%}. Mark one as right.")
            raise BadQuestion(told.format(most=most))
    return [
        row.before.model_copy(update=row.cleaned_data | {"credit": credit})
        for row, credit in zip(kept, credits, strict=True)
    ]


def _credits(chosen: list[str], part: Part) -> list[float]:
    """Among several right choices each earns an equal share, and each wrong one costs as much."""
    each = 1 / max(chosen.count(RIGHT), 1)
    plain = {RIGHT: each, WRONG: -each} if part.kind == "many" else {RIGHT: 1.0, WRONG: 0.0}
    return [plain[value] if value in plain else share(value) for value in chosen]


def _answer_rows(part: Part) -> list[dict[str, Any]]:
    credits = [answer.credit for answer in part.answers]
    named = [RIGHT if credit > 0 else WRONG for credit in credits]
    exact = [plain == credit for plain, credit in zip(_credits(named, part), credits, strict=True)]
    if part.kind == "many" and not all(exact):
        exact = [False] * len(exact)
    return [
        {
            "before": answer,
            "text": to_source(answer.text) if part.picked else answer.text,
            "credit": name if is_exact else percent(answer.credit),
            "tolerance": write_number(answer.tolerance),
            "tolerance_kind": answer.tolerance_kind,
            "feedback": to_source(answer.feedback),
        }
        for answer, name, is_exact in zip(part.answers, named, exact, strict=True)
    ]


def _pair_rows(question: Question) -> list[dict[str, Any]]:
    right = [answers[0].text for answers in question.right]
    rows = [
        {"label": part.label, "text": text, "feedback": part.feedback}
        for part, text in zip(question.parts, right, strict=True)
    ]
    rows += [{"text": a.text} for p in question.parts[:1] for a in p.answers if a.text not in right]
    return [{name: to_source(rich) for name, rich in row.items()} | {"before": row} for row in rows]
