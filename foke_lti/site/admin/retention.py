"""Setting how long things are kept."""

from typing import TYPE_CHECKING

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext, pgettext_lazy

from foke_lti.lms.models import Institution
from foke_lti.privacy.models import Event, Retention
from foke_lti.privacy.retention import COUNTED, counted, expire, overdue, periods_of
from foke_lti.site.admin.access import admin_page
from foke_lti.site.admin.log import log
from foke_lti.site.admin.navigation import tell

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST = 36_500
LABELS = {
    "chats": gettext_noop("Tutor chats"),
    "uploads": gettext_noop("Uploads that wait for a teacher"),
    "leavers": gettext_noop("Students who left a course"),
    "courses": gettext_noop("Everyone in an unused course"),
    "events": gettext_noop("The audit log"),
}


def _days(name: str, about: "StrOrPromise", fewest: int) -> forms.IntegerField:
    least = format_lazy(gettext_lazy("At least {fewest}."), fewest=fewest)
    return forms.IntegerField(
        label=gettext_lazy(LABELS[name]),
        help_text=format_lazy("{} {}", about, least),
        min_value=fewest,
        max_value=LONGEST,
        required=False,
        widget=forms.NumberInput({"placeholder": pgettext_lazy("for good", "Keep")}),
    )


class Periods(forms.ModelForm):
    chats = _days("chats", gettext_lazy("Days after each question was asked."), 7)
    uploads = _days(
        "uploads",
        gettext_lazy(
            "Days after the upload. A file that has been added is always deleted at once."
        ),
        2,
    )
    leavers = _days(
        "leavers",
        gettext_lazy(
            "Days after the class list dropped them. Their answers, homework and marks in that "
            "course go too."
        ),
        30,
    )
    courses = _days(
        "courses",
        gettext_lazy(
            "Days after anyone last opened FOKE there. People and their work go, and the "
            "material stays."
        ),
        120,
    )
    events = _days("events", gettext_lazy("Days after each line was written."), 90)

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
        doomed = [(_(label), count) for label, count in counted(overdue(form.instance))]
        if not doomed or request.POST.get("confirmed") == chosen:
            form.save()
            facts = [(label, _period(form.cleaned_data[name])) for name, label in LABELS.items()]
            log(request, institution, Event.Kind.PERIODS, facts=facts)
            expire.owe(institution.pk)
            tell(request, _("The periods are saved."))
            return redirect("admin-retention")
    page = {"institution": institution, "form": form, "doomed": doomed, "chosen": doomed and chosen}
    return render(request, "admin/retention.html", page, status=422 if form.errors else 200)


def _period(days: int | None) -> str:
    return _("{days} days").format(days=days) if days else pgettext("for good", "Keep")
