"""A teacher's forms for tutors, templates and drafts."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from foke_core.tutoring.prompts import SLOTS, unknown_slots
from foke_lti.learning.fields import Passage
from foke_lti.tutor.models import Draft, Template, Tutor
from foke_lti.tutor.tutors import shared_with


class TutorForm(forms.ModelForm):
    instructions = Passage(
        label=_("Instructions"),
        help_text=_(
            "For the language model: tone, level, what to stress. Students do not see them. "
            "They cannot switch off the checks on facts and graded work."
        ),
        required=False,
        max_length=1000,
        rows=3,
    )
    daily_limit = forms.IntegerField(
        label=_("Questions from each student in 24 hours"), min_value=1, max_value=1000, initial=50
    )
    trees = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    class Meta:
        model = Tutor
        fields = [
            "name",
            "instructions",
            "help",
            "daily_limit",
            "is_open",
            "every_lesson",
            "lessons",
        ]
        labels = {"name": _("Name"), "help": _("How much help")}
        widgets = {"lessons": forms.CheckboxSelectMultiple, "help": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["name"] = self.instance.label
        course, fields = self.instance.course, dict[str, Any](self.fields)
        fields["lessons"].queryset = course.lessons.defer("content")
        fields["lessons"].label_from_instance = lambda lesson: lesson.title
        fields["lessons"].required = False
        self.shared = dict(shared_with(course).values_list("name", "title"))
        fields["trees"].choices = list(self.shared.items())
        fields["trees"].initial = [one for one in self.shared if one not in self.instance.unshared]

    def clean_name(self) -> str:
        """Left as it was shown, the usual name stays in each reader's language."""
        name = self.cleaned_data["name"]
        return self.instance.name if name == self.instance.label else name

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("every_lesson") and given.get("lessons"):
            self.add_error("lessons", _("Untick “Every open lesson” to use only these."))
        elif not any(map(given.get, ["every_lesson", "lessons", "trees"])):
            self.add_error("lessons", _("Choose something for the tutor to answer from."))
        self.instance.unshared = [one for one in self.shared if one not in given.get("trees", [])]
        return given


def _known_slots(text: str) -> None:
    if unknown := unknown_slots(text):
        slots = ", ".join(f"{{{slot}}}" for slot in SLOTS)
        raise forms.ValidationError(
            _("There is no slot {slot}. Use {slots}.").format(slot=f"{{{unknown[0]}}}", slots=slots)
        )


class TemplateForm(forms.ModelForm):
    goal = Passage(label=_("Goal"), max_length=600, rows=3, validators=[_known_slots])
    explanation = Passage(label=_("Explanation"), max_length=600, rows=3, validators=[_known_slots])
    feedback = Passage(label=_("Feedback"), max_length=600, rows=4, validators=[_known_slots])

    class Meta:
        model = Template
        fields = ["name", "goal", "explanation", "feedback", "in_use"]
        labels = {"name": _("Name"), "in_use": _("In use")}

    def clean(self) -> dict[str, Any]:
        row, given = self.instance, self.cleaned_data
        others = row.course.templates.filter(purpose=row.purpose).exclude(id=row.id)
        if others.filter(name=given.get("name")).exists():
            self.add_error("name", _("Another template has this name."))
        if not (given.get("in_use") or others.filter(in_use=True).exists()):
            self.add_error("in_use", _("This is the last template of its kind that is in use."))
        return given


class DraftForm(forms.Form):
    text = Passage(
        label=_("Text"), help_text=_("Markdown, with TeX between $ signs."), max_length=5000, rows=6
    )
    choices = Passage(
        label=_("Choices"),
        help_text=_("One on each line, the right one first."),
        max_length=2000,
        rows=4,
    )

    def __init__(self, draft: Draft, data: Any) -> None:
        super().__init__(data, initial={"text": draft.text, "choices": "\n".join(draft.choices)})
        if draft.kind != Draft.Kind.QUESTION:
            del self.fields["choices"]

    def clean_choices(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["choices"].splitlines() if line.strip()]
        if len(lines) < 2 or len(set(lines)) < len(lines):
            raise forms.ValidationError(_("Give at least two choices, all different."))
        return lines
