"""Finding a person, and exporting or erasing their data."""

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.models import Erased
from foke_lti.lms.models import Delivery, Institution
from foke_lti.privacy import people
from foke_lti.privacy.erasure import erase, readmit
from foke_lti.privacy.export import export
from foke_lti.privacy.graph import counts_of, held
from foke_lti.privacy.models import Event
from foke_lti.privacy.uploads import uploads_naming
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.forms import searched_for
from foke_lti.site.admin.log import admin_name, log
from foke_lti.site.admin.navigation import tell

ERASED_LISTED = 20


class Request(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("Note for the audit log"),
        help_text=gettext_lazy("Optional: a case number, say. Do not name the person."),
        max_length=200,
        required=False,
    )


class Erasure(Request):
    understood = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


@admin_page
def find(request: HttpRequest, institution: Institution) -> HttpResponse:
    erased = Erased.objects.filter(registration__institution=institution)
    if ids := ids_in(request.POST, "readmit"):
        readmit(institution, erased.filter(id__in=ids), Event.Kind.READMISSION, admin_name(request))
        tell(request, _("The LMS can bring that account in again. What was erased is still gone."))
        return redirect("admin-people")
    # A POST, so that no name stays in a proxy's log.
    if words := searched_for(request):
        digests = people.references_to(institution, words)
        erased = erased.filter(digest__regex=f"^({'|'.join(digests)})")
    page = {
        "institution": institution,
        "words": words,
        "accounts": people.search(institution, words) if words else [],
        "most": people.MOST_FOUND,
        "erased": erased.select_related("registration").order_by("-id")[:ERASED_LISTED],
        "length": f":{people.REFERENCE_LENGTH}",
    }
    return render(request, "admin/people.html", page)


@admin_page
def person(request: HttpRequest, institution: Institution) -> HttpResponseBase:
    """The address names one account, and a form may add others that look like the same person."""
    named = people.everyone(institution).filter(id__in=ids_in(request.GET, "member")[:1])
    if not (accounts := people.accounts_of(institution, named)):
        raise Http404
    others, ticked = people.namesakes(institution, accounts[0]), ids_in(request.POST, "also")
    accounts += [each for each in others if any(member.id in ticked for member in each.members)]
    members, action = people.members_in(accounts), request.POST.get("action")
    form = (Erasure if action == "erase" else Request)(request.POST or None)
    if form.is_valid() and action == "export":
        file = export(members, complete=True)
        log(
            request,
            institution,
            Event.Kind.EXPORT,
            references=people.references_in(accounts),
            note=form.cleaned_data["note"],
            facts=counts_of(members),
        )
        return FileResponse(file, as_attachment=True, filename=f"foke-{accounts[0].reference}.zip")
    if form.is_valid() and action == "erase":
        erase(institution, accounts, admin=admin_name(request), note=form.cleaned_data["note"])
        notice = _("Erased. Their reference in the audit log is {references}.")
        tell(request, notice.format(references=people.references_in(accounts)))
        return redirect("admin-people")
    if form.is_valid() and action == "review":
        form = Erasure(initial=form.cleaned_data)
    unsent = held(Delivery, members).filter(state__in=[Delivery.State.WAITING, Delivery.State.HELD])
    page = {
        "institution": institution,
        "account": accounts[0],
        "accounts": accounts,
        "others": others,
        "counts": [(_(category), count) for category, count in counts_of(members)],
        "uploads": uploads_naming(institution, members),
        "unsent": unsent.count(),
        "form": form,
    }
    template = "admin/erase.html" if isinstance(form, Erasure) else "admin/person.html"
    return render(request, template, page, status=422 if form.errors else 200)
