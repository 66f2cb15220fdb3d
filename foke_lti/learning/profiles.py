"""A student's profile: the form for what they choose to say, and what their work shows."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foke_lti.courses.models import Member
from foke_lti.learning.history import Row
from foke_lti.learning.models import Portrait, Profile
from foke_lti.learning.outline import in_sight
from foke_lti.learning.standing import trees_in_sight
from foke_lti.learning.tracing import trace_member


class ProfileForm(forms.Form):
    goal = forms.ChoiceField(
        label=_("What are you aiming for?"),
        choices=[("", _("Just follow the course")), *Profile.Goal.choices],
        required=False,
        widget=forms.RadioSelect,
    )
    topics = forms.TypedMultipleChoiceField(
        label=_("On which topics?"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    goal_date = forms.DateField(
        label=_("By when?"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    interests = forms.CharField(
        label=_("What are you interested in?"),
        help_text=_("Such as football or music. The tutor may draw examples from it."),
        max_length=200,
        required=False,
    )
    preferences = forms.MultipleChoiceField(
        label=_("What helps you?"),
        choices=Profile.Preference.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    compared = forms.BooleanField(
        label=_("Compare me with classmates, to suggest what helped learners like me"),
        required=False,
    )

    def __init__(self, member: Member, data: Any = None) -> None:
        self.member, self.profile = member, Profile.of(member)
        chosen = self.profile.topic_ids()
        initial = {
            name: getattr(self.profile, name) for name in self.base_fields if name != "topics"
        }
        super().__init__(data, initial=initial | {"topics": chosen})
        offered = {tree.root.id for tree in trees_in_sight(member.course)}.union(chosen)
        topics = self.fields["topics"]
        assert isinstance(topics, forms.ChoiceField)
        topics.choices = [
            (id, c.name) for id, c in in_sight(member.course).items() if id in offered
        ]

    def clean_goal_date(self) -> date | None:
        day = self.cleaned_data["goal_date"]
        if day and day != self.profile.goal_date:
            if day < timezone.localdate():
                raise forms.ValidationError(_("That day has passed. Check the year."))
            if day.year > timezone.localdate().year + 10:
                raise forms.ValidationError(_("Check the year."))
        return day

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("goal") == Profile.Goal.TOPIC and given.get("topics") == []:
            self.add_error("topics", _("Choose at least one topic."))
        if given.get("goal") == "" and (given.get("topics") or given.get("goal_date")):
            given["topics"], given["goal_date"] = [], None

    @transaction.atomic
    def save(self) -> None:
        fields = dict(self.cleaned_data)
        topics = fields.pop("topics")
        profile = Profile.objects.update_or_create(member=self.member, defaults=fields)[0]
        profile.topics.set(topics)
        if not profile.compared:
            Portrait.objects.filter(member=self.member).delete()
        trace_member.owe(self.member.id)


@dataclass(frozen=True)
class Behaviour:
    answers: int
    days: int
    hinted: int
    repeated: int


def behaviour(rows: list[Row]) -> Behaviour:
    days = {timezone.localdate(row.at) for row in rows}
    repeated = len(rows) - len({row.question for row in rows})
    return Behaviour(len(rows), len(days), sum(row.hints > 0 for row in rows), repeated)
