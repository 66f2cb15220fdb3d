"""The forms in which a teacher gives marks."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from foke_core.assessment.values import MAX_TEXT, OVERALL
from foke_lti.homework.models import Homework
from foke_lti.learning.fields import Passage


class ScoresForm(forms.Form):
    """With a number for each of the homework's scales."""

    def __init__(
        self, data: Any, homework: Homework, scores: dict[str, float] | None = None, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial)
        self.names: dict[str, str] = {}
        for number, (name, scale) in enumerate(homework.scales.items()):
            field = f"mark{number or ''}"
            given = (scores or {}).get(name)
            self.names[name] = field
            label = _("Mark out of {most:g}") if name == OVERALL else _("{name} out of {most:g}")
            self.fields[field] = forms.FloatField(
                label=label.format(name=name, most=scale.high),
                min_value=0,
                max_value=scale.high,
                initial=None if given is None else f"{given:g}",
                widget=forms.NumberInput({"inputmode": "decimal", "autocomplete": "off"}),
            )

    def score_fields(self) -> Iterator[tuple[str, forms.BoundField]]:
        return ((name, self[field]) for name, field in self.names.items())

    @property
    def scores(self) -> dict[str, float]:
        return {name: self.cleaned_data[field] for name, field in self.names.items()}


class MarkForm(ScoresForm):
    comment = Passage(label=_("Feedback for the student"), required=False, max_length=5000, rows=2)
    reply = Passage(label=_("Your answer to the appeal"), required=False, max_length=5000, rows=2)


class ExemplarForm(ScoresForm):
    text = Passage(label=_("The answer"), max_length=MAX_TEXT, rows=6)
    note = Passage(
        label=_("Why it gets that mark (optional)"), required=False, max_length=2000, rows=2
    )
    shown = forms.BooleanField(label=_("Show it to students, with its marks"), required=False)
