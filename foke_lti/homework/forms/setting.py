"""The forms in which a teacher sets a homework."""

import ast
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from foke_core.assessment.values import MAX_TESTS, CodeTest
from foke_lti.courses.models import Member
from foke_lti.homework.models import Homework
from foke_lti.learning.fields import Passage, due_field, points_field

Kind = Homework.Kind
AS_CODE = {"class": "code", "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}
OWN_FIELDS: dict[str, set[str]] = {
    Kind.SHORT_ANSWER: {"reference"},
    Kind.ESSAY: set(),
    Kind.CODE: {"reference", "visible_tests", "hidden_tests", "starter", "setup"},
}
FROM_THE_LMS = {"title", "points", "due_at", "closes_at", "attempts", "starter"}


def closing_field(label: Any, help_text: Any = "") -> forms.DateTimeField:
    field = due_field()
    field.label, field.help_text = label, help_text
    return field


def code_field(label: Any, help_text: Any, rows: int = 4) -> Passage:
    field = Passage(label=label, help_text=help_text, rows=rows, max_length=20_000, required=False)
    field.widget.attrs |= AS_CODE
    return field


def check_order(form: forms.Form) -> None:
    due_at, closes_at = form.cleaned_data.get("due_at"), form.cleaned_data.get("closes_at")
    if due_at and closes_at and closes_at < due_at:
        form.add_error("closes_at", _("It cannot close before it is due."))


def read_tests(text: str, *, hidden: bool) -> list[dict[str, Any]]:
    tests = []
    for number, written in enumerate(text.splitlines(), 1):
        line = written.strip().removeprefix("assert ")
        if not line or line.startswith("#"):
            continue
        try:
            found = ast.parse(line, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            found = None
        if not (isinstance(found, ast.Compare) and [*map(type, found.ops)] == [ast.Eq]):
            raise forms.ValidationError(
                _("Write line {number} like this: double(2) == 4").format(number=number)
            )
        call, expected = (ast.unparse(side) for side in (found.left, found.comparators[0]))
        try:
            tests.append(CodeTest(call=call, expected=expected, hidden=hidden).model_dump())
        except ValidationError as error:
            said = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise forms.ValidationError(
                _("Line {number}: {text}").format(number=number, text=f"{said}.")
            ) from None
    return tests


def written_tests(homework: Homework, *, hidden: bool) -> str:
    def side(code: str) -> ast.expr:
        return ast.parse(code, mode="eval").body

    return "\n".join(
        ast.unparse(ast.Compare(side(test["call"]), [ast.Eq()], [side(test["expected"])]))
        for test in homework.tests
        if test["hidden"] == hidden
    )


class HomeworkForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    prompt = Passage(
        label=_("Question"),
        max_length=10_000,
        help_text=_("You can use Markdown, with formulas between dollar signs."),
        rows=4,
    )
    reference = Passage(
        label=_("Model answer"),
        max_length=3000,
        help_text=_("One sentence for each point that you look for. Students never see it."),
        rows=4,
    )
    visible_tests = code_field(
        _("Visible tests"), _("One on each line, such as double(2) == 4. Students can run these.")
    )
    hidden_tests = code_field(
        _("Hidden tests"), _("They count for the mark. Students never see them.")
    )
    starter = code_field(_("Starter code (optional)"), _("What a student's draft begins as."), 3)
    setup = code_field(_("Setup code (optional)"), _("It runs first. Put no answers in it."), 2)
    points = points_field()
    due_at = due_field()
    closes_at = closing_field(
        _("Closes (optional)"), _("Until then, late work is taken and flagged.")
    )
    attempts = forms.IntegerField(
        label=_("Attempts (optional)"),
        help_text=_("How often a student may hand in. Feedback on a draft uses none."),
        min_value=1,
        max_value=99,
        required=False,
    )
    early_feedback = forms.BooleanField(
        label=_("Give students FOKE's feedback before you mark"), required=False, initial=True
    )

    def __init__(self, data: Any, homework: Homework, initial: dict[str, Any]) -> None:
        if homework.pk:
            initial = vars(homework.link) | vars(homework) | {"points": round(homework.points)}
            initial["visible_tests"] = written_tests(homework, hidden=False)
            initial["hidden_tests"] = written_tests(homework, hidden=True)
        super().__init__(data, initial=initial)
        if homework.kind == Kind.CODE:
            help_text = _("FOKE checks your tests against it. Students never see it.")
            self.fields["reference"] = code_field(_("Your solution (optional)"), help_text)
            self.order_fields(["title", "prompt", "visible_tests", "hidden_tests"])
        unused = OWN_FIELDS[Kind.CODE] - OWN_FIELDS[homework.kind]
        for name in unused | (FROM_THE_LMS if homework.pk and homework.pulled else set()):
            del self.fields[name]

    def clean_visible_tests(self) -> list[dict[str, Any]]:
        return read_tests(self.cleaned_data["visible_tests"], hidden=False)

    def clean_hidden_tests(self) -> list[dict[str, Any]]:
        return read_tests(self.cleaned_data["hidden_tests"], hidden=True)

    def clean(self) -> None:
        check_order(self)
        values = self.cleaned_data
        if {"visible_tests", "hidden_tests"} <= values.keys():
            values["tests"] = values.pop("visible_tests") + values.pop("hidden_tests")
            if not 0 < len(values["tests"]) <= MAX_TESTS:
                self.add_error(
                    "visible_tests",
                    _("Write from 1 to {most} tests in all.").format(most=MAX_TESTS),
                )


class StudentField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Member) -> str:
        return obj.label


class ExtensionForm(forms.Form):
    member = StudentField(None, label=_("Student"), empty_label=_("Choose…"))
    due_at = closing_field(_("Their due date"))
    closes_at = closing_field(_("Their closing date"), _("It is never before their due date."))
    extra_attempts = forms.IntegerField(
        label=_("Extra attempts"), min_value=0, max_value=99, initial=0
    )

    def __init__(self, data: Any, students: QuerySet[Member], member: int | None) -> None:
        super().__init__(data, initial={"member": member})
        self.fields["member"].queryset = students.order_by("name")  # type: ignore[attr-defined]

    def clean(self) -> None:
        check_order(self)
