"""Form fields for work that a teacher sets."""

from django import forms


def points_field(*, required: bool = True) -> forms.IntegerField:
    # Moodle refuses, or silently replaces, any other maximum.
    return forms.IntegerField(min_value=1, max_value=100, initial=10, required=required)


def due_field() -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label="Due (optional)", required=False, widget=widget)
