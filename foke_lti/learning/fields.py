"""Form fields for work that a teacher sets and a student does."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class Passage(forms.CharField):
    """Typed or pasted text. With `maxlength`, a browser would cut a long paste without a word."""

    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> str | None:
        # A line's end is one character, as the writer counts.
        return super().to_python(value and value.replace("\r\n", "\n"))


def points_field(*, required: bool = True) -> forms.IntegerField:
    # Moodle refuses, or silently replaces, any other maximum.
    return forms.IntegerField(
        label=_("Points"), min_value=1, max_value=100, initial=10, required=required
    )


def due_field() -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        label=_("Due (optional)"), required=False, widget=widget, validators=[in_this_century]
    )


def in_this_century(due_at: date) -> None:
    # Typing "27" for the year gives 0027.
    if not 2000 <= due_at.year < 2100:
        raise forms.ValidationError(_("Check the year: write all four digits."))
