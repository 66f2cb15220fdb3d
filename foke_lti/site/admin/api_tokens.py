"""Issuing and revoking the API's tokens."""

from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST

from foke_lti.api.models import PER_MINUTE, WIDENS, Scope, courses_of
from foke_lti.api.tokens import issue
from foke_lti.courses.models import Course
from foke_lti.courses.views.inputs import ids_in
from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.log import log

EVERY_COURSE = gettext_lazy("Every course of the institution")


class CourseField(forms.ModelChoiceField):
    def label_from_instance(self, course: Any) -> str:
        """With its id, since each term's course may have the same title."""
        return f"{course.title} ({course.context.registration.name}, id {course.id})"


class NewToken(forms.Form):
    name = forms.CharField(label=gettext_lazy("The system that will use it"), max_length=200)
    course = CourseField(
        None, label=gettext_lazy("Where it works"), required=False, empty_label=EVERY_COURSE
    )
    scopes = forms.MultipleChoiceField(
        label=gettext_lazy("What it may do"),
        choices=[(scope.value, scope.label) for scope in Scope if scope not in WIDENS],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Choose at least one thing that it may do.")},
    )
    secrets = forms.MultipleChoiceField(
        label=gettext_lazy("What students may not see"),
        help_text=gettext_lazy("Leave these off for any system that students use."),
        choices=[(scope.value, scope.label) for scope in WIDENS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    per_minute = forms.IntegerField(
        label=gettext_lazy("The most requests a minute"),
        initial=PER_MINUTE,
        min_value=1,
        max_value=60_000,
    )

    def __init__(self, institution: Institution, data: Any = None) -> None:
        super().__init__(data)
        courses = courses_of(institution).order_by("context__title", "-id")
        self.fields["course"].queryset = courses  # type: ignore[attr-defined]

    def clean_secrets(self) -> list[str]:
        chosen, given = self.cleaned_data["secrets"], self.cleaned_data.get("scopes", [])
        for scope in map(Scope, chosen):
            if not any(each in given for each in WIDENS[scope]):
                raise forms.ValidationError(
                    _("“%(scope)s” does nothing alone. Choose “%(needed)s” too, or leave it off."),
                    params={"scope": scope.label, "needed": WIDENS[scope][0].label},
                )
        return chosen


@admin_page
@transaction.atomic
def tokens(request: HttpRequest, institution: Institution) -> HttpResponse:
    form, secret = NewToken(institution, request.POST or None), ""
    if form.is_valid():
        chosen = form.cleaned_data
        name, course = chosen["name"], chosen["course"]
        scopes = chosen["scopes"] + chosen["secrets"]
        secret = issue(institution, name, scopes, course=course, per_minute=chosen["per_minute"])
        log(request, institution, Event.Kind.TOKEN, facts=_facts(name, course, scopes))
        form = NewToken(institution)
    page = {
        "institution": institution,
        "form": form,
        "secret": secret,
        "tokens": institution.api_tokens.select_related("course__context").order_by("id"),
        "every_course": EVERY_COURSE,
        "widening": list(WIDENS),
        "root": f"{settings.FOKE_URL}/api/v1/",
    }
    return render(request, "admin/api_tokens.html", page)


@require_POST
@admin_page
@transaction.atomic
def revoke(request: HttpRequest, institution: Institution) -> HttpResponse:
    for token in institution.api_tokens.filter(id__in=ids_in(request.POST, "token")):
        facts = _facts(token.name, token.course, token.scopes)
        log(request, institution, Event.Kind.REVOCATION, facts=facts)
        token.delete()
    return redirect("admin-tokens")


def _facts(name: str, course: Course | None, scopes: list[str]) -> list[tuple[str, str]]:
    place = course.title if course else str(EVERY_COURSE)
    return [
        (gettext_noop("System"), name),
        (gettext_noop("Course"), place),
        (gettext_noop("Scopes"), ", ".join(scopes)),
    ]
