"""Setting how long things are kept."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event, Retention
from foke_lti.privacy.retention import COUNTED, counted, expire, overdue, periods_of
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.navigation import tell

LONGEST = 36_500


def _days(label: str, help_text: str, fewest: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        help_text=help_text.format(fewest=fewest),
        min_value=fewest,
        max_value=LONGEST,
        required=False,
        widget=forms.NumberInput({"placeholder": "Keep"}),
    )


class Periods(forms.ModelForm):
    chats = _days("Tutor chats", "Days after each question was asked. At least {fewest}.", 7)
    uploads = _days(
        "Uploads that wait for a teacher",
        "Days after the upload. A file that has been added is always deleted at once. "
        "At least {fewest}.",
        2,
    )
    leavers = _days(
        "Students who left a course",
        "Days after the class list dropped them. Their answers, homework and marks in that course "
        "go too. At least {fewest}.",
        30,
    )
    courses = _days(
        "Everyone in an unused course",
        "Days after anyone last opened FOKE there. People and their work go, and the material "
        "stays. At least {fewest}.",
        120,
    )
    events = _days("The audit log", "Days after each line was written. At least {fewest}.", 90)

    class Meta:
        model = Retention
        fields = list(COUNTED)


@admin_page
def periods(request: HttpRequest, institution: Institution) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form, doomed = Periods(data, instance=periods_of(institution)), []
    if form.is_valid():
        # The button confirms the periods that were previewed, and no others typed since.
        chosen = " ".join(str(form.cleaned_data[name]) for name in COUNTED)
        doomed = counted(overdue(form.instance))
        if not doomed or request.POST.get("confirmed") == chosen:
            form.save()
            facts = [(str(field.label), _period(form.cleaned_data[field.name])) for field in form]
            institution.events.create(kind=Event.Kind.PERIODS, facts=facts)
            expire.owe(institution.pk)
            tell(request, "The periods are saved.")
            return redirect("admin-retention")
    page = {"institution": institution, "form": form, "doomed": doomed, "chosen": doomed and chosen}
    return render(request, "admin/retention.html", page, status=422 if form.errors else 200)


def _period(days: int | None) -> str:
    return f"{days} days" if days else "Keep"
