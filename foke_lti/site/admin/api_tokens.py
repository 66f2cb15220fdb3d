"""Issuing and revoking the API's tokens."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from foke_lti.api.tokens import issue
from foke_lti.courses.views.inputs import ids_in
from foke_lti.lms.models import Institution
from foke_lti.site.admin.access import admin_page


class NewToken(forms.Form):
    name = forms.CharField(label="The system that will use it", max_length=200)


@admin_page
def tokens(request: HttpRequest, institution: Institution) -> HttpResponse:
    form, secret = NewToken(request.POST or None), ""
    if form.is_valid():
        form, secret = NewToken(), issue(institution, form.cleaned_data["name"])
    page = {
        "institution": institution,
        "form": form,
        "secret": secret,
        "tokens": institution.api_tokens.order_by("id"),
        "root": f"{settings.FOKE_URL}/api/v1/",
    }
    return render(request, "admin/api_tokens.html", page)


@require_POST
@admin_page
def revoke(request: HttpRequest, institution: Institution) -> HttpResponse:
    institution.api_tokens.filter(id__in=ids_in(request.POST, "token")).delete()
    return redirect("admin-tokens")
