from typing import Any

from django import forms

from foke_lti.learning.fields import Passage, due_field, points_field

LONGEST_ANSWER = 10_000


class HomeworkForm(forms.Form):
    title = forms.CharField(max_length=200)
    prompt = Passage(
        label="Question",
        max_length=10_000,
        help_text="You can use Markdown, with formulas between dollar signs.",
        rows=4,
    )
    reference = Passage(
        label="Model answer",
        max_length=3000,
        help_text="One sentence for each point that you look for. Students never see it.",
        rows=4,
    )
    points = points_field()
    due_at = due_field()


class AnswerForm(forms.Form):
    text = Passage(label="Your answer", max_length=LONGEST_ANSWER, rows=7)

    def __init__(self, *args: Any, draft: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].widget.attrs["data-draft"] = draft


class MarkForm(forms.Form):
    submission = forms.IntegerField(widget=forms.HiddenInput)
    overrule = forms.BooleanField(required=False)
    comment = Passage(
        label="Feedback for the student",
        required=False,
        max_length=5000,
        rows=5,
    )

    def __init__(self, *args: Any, points: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["mark"] = forms.FloatField(
            label=f"Mark out of {points}",
            min_value=0,
            max_value=points,
            widget=forms.NumberInput({"autofocus": True}),
        )
