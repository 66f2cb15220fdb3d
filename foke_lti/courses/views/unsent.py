"""What a student has put into forms and not yet sent. See draft-store.js."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse

from foke_lti.courses.access import student_page
from foke_lti.courses.models import Unsent, Visit
from foke_lti.prepared import Prepared, run, upsert

FORMS_KEPT = 20
LONGEST = 300_000  # characters, which is more than the longest homework with every line escaped
_DISCARD = f"DELETE FROM {Unsent._meta.db_table} WHERE member_id = %s AND name = %s RETURNING id"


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
    if draft:
        row = Unsent(member=visit.member, name=name, draft=draft)
        upsert([row], unique=["member", "name"], update=["draft", "at"])
        if oldest := _beyond_limit(visit.member_id):
            rows.filter(id__in=oldest).delete()
    else:
        run(_DISCARD, [visit.member_id, name])
    return HttpResponse(status=204)


@Prepared
def _beyond_limit(member_id: int) -> "QuerySet[Unsent, int]":
    newest = Unsent.objects.filter(member=member_id).order_by("-at")
    return newest.values_list("id", flat=True)[FORMS_KEPT:]
