"""Sharing campus information and the course catalogue with every course's tutors."""

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_core.formats.limits import MEGABYTE, megabytes
from foke_lti.courses.views.inputs import ids_in
from foke_lti.lms.models import Institution
from foke_lti.site.admin.access import admin_page
from foke_lti.tutor.shared import share

LARGEST = 20 * MEGABYTE


class NewTree(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "A page or document (PDF, Word, PowerPoint, HTML, Markdown), or a catalogue as "
            "CSV or xlsx with the columns code, title, description and prerequisites. A file "
            "with the same name is replaced."
        ),
        max_length=200,
    )

    def clean_file(self) -> tuple[str, bytes]:
        if (file := self.cleaned_data["file"]).size > LARGEST:
            raise forms.ValidationError(
                _("A shared file may have at most {limit}.").format(limit=megabytes(LARGEST))
            )
        return file.name, file.read()


@admin_page
def trees(request: HttpRequest, institution: Institution) -> HttpResponse:
    if "remove" in request.POST:
        institution.shared_trees.filter(id__in=ids_in(request.POST, "remove")).delete()
        return redirect("admin-shared")
    form = NewTree(request.POST, request.FILES) if request.method == "POST" else NewTree()
    if form.is_valid():
        share(institution, *form.cleaned_data["file"])
        return redirect("admin-shared")
    rows = institution.shared_trees.defer("upload", "content").annotate(
        unread=Q(upload__isnull=False)
    )
    page = {"institution": institution, "form": form, "trees": rows}
    return render(request, "admin/shared.html", page, status=422 if form.errors else 200)
