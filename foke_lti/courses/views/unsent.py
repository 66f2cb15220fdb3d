"""What a student has put into forms and not yet sent. See draft-store.js."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse

from foke_lti.courses.access import student_page
from foke_lti.courses.models import Visit

FORMS_KEPT = 20
LONGEST = 300_000  # characters, which is more than the longest homework with every line escaped


class UnsentForm(forms.Form):
    name = forms.CharField(max_length=200)
    draft = forms.CharField(max_length=LONGEST, required=False)  # empty to discard it


@student_page
def unsent(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.member.unsent
    if request.method != "POST":
        return JsonResponse(dict(rows.values_list("name", "draft")))
    form = UnsentForm(request.POST)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    name, draft = form.cleaned_data["name"], form.cleaned_data["draft"]
    with transaction.atomic():
        if draft:
            rows.update_or_create(name=name, defaults={"draft": draft})
            oldest = rows.order_by("-at").values_list("id", flat=True)[FORMS_KEPT:]
            rows.filter(id__in=list(oldest)).delete()
        else:
            rows.filter(name=name).delete()
    return HttpResponse(status=204)
