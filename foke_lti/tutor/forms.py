"""A teacher's forms for tutors, templates and drafts."""

from typing import Any

from django import forms

from foke_core.tutoring.prompts import SLOTS, unknown_slots
from foke_lti.learning.fields import Passage
from foke_lti.tutor.models import Draft, Template, Tutor
from foke_lti.tutor.tutors import shared_with


class TutorForm(forms.ModelForm):
    instructions = Passage(
        help_text="For the language model: tone, level, what to stress. Students do not see them. "
        "They cannot switch off the checks on facts and graded work.",
        required=False,
        max_length=1000,
        rows=3,
    )
    daily_limit = forms.IntegerField(
        label="Questions from each student in 24 hours", min_value=1, max_value=1000, initial=50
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
        labels = {"help": "How much help"}
        widgets = {"lessons": forms.CheckboxSelectMultiple}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        course, fields = self.instance.course, dict[str, Any](self.fields)
        fields["lessons"].queryset = course.lessons.defer("content")
        fields["lessons"].label_from_instance = lambda lesson: lesson.title
        fields["lessons"].required = False
        self.shared = dict(shared_with(course).values_list("name", "title"))
        fields["trees"].choices = list(self.shared.items())
        fields["trees"].initial = [one for one in self.shared if one not in self.instance.unshared]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("every_lesson") and given.get("lessons"):
            self.add_error("lessons", "Untick “Every open lesson” to use only these.")
        elif not any(map(given.get, ["every_lesson", "lessons", "trees"])):
            self.add_error("lessons", "Choose something for the tutor to answer from.")
        self.instance.unshared = [one for one in self.shared if one not in given.get("trees", [])]
        return given


def _known_slots(text: str) -> None:
    if unknown := unknown_slots(text):
        slots = ", ".join(f"{{{slot}}}" for slot in SLOTS)
        raise forms.ValidationError(f"There is no slot {{{unknown[0]}}}. Use {slots}.")


class TemplateForm(forms.ModelForm):
    goal = Passage(max_length=600, rows=3, validators=[_known_slots])
    explanation = Passage(max_length=600, rows=3, validators=[_known_slots])
    feedback = Passage(max_length=600, rows=4, validators=[_known_slots])

    class Meta:
        model = Template
        fields = ["name", "goal", "explanation", "feedback", "in_use"]

    def clean(self) -> dict[str, Any]:
        row, given = self.instance, self.cleaned_data
        others = row.course.templates.filter(purpose=row.purpose).exclude(id=row.id)
        if others.filter(name=given.get("name")).exists():
            self.add_error("name", "Another template has this name.")
        if not (given.get("in_use") or others.filter(in_use=True).exists()):
            self.add_error("in_use", "This is the last template of its kind that is in use.")
        return given


class DraftForm(forms.Form):
    text = Passage(help_text="Markdown, with TeX between $ signs.", max_length=5000, rows=6)
    choices = Passage(help_text="One on each line, the right one first.", max_length=2000, rows=4)

    def __init__(self, draft: Draft, data: Any) -> None:
        super().__init__(data, initial={"text": draft.text, "choices": "\n".join(draft.choices)})
        if draft.kind != Draft.Kind.QUESTION:
            del self.fields["choices"]

    def clean_choices(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["choices"].splitlines() if line.strip()]
        if len(lines) < 2 or len(set(lines)) < len(lines):
            raise forms.ValidationError("Give at least two choices, all different.")
        return lines
