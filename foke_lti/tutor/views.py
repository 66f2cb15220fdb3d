from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.courses.search import still_open
from foke_lti.learning.fields import Passage
from foke_lti.tutor.tasks import reply

SHOWN = 5


class AskForm(forms.Form):
    question = Passage(label="What would you like explained?", max_length=500, rows=2)


@student_page
def tutor(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = AskForm(request.POST or None)
    # By member, since the next person at a shared computer may use the same tab.
    form.fields["question"].widget.attrs["data-draft"] = f"tutor-{visit.member.id}"
    if form.is_valid():
        with transaction.atomic():
            reply.owe(visit.member.exchanges.create(question=form.cleaned_data["question"]).id)
        return go(request.path)
    exchanges = list(visit.member.exchanges.order_by("-id")[:SHOWN])
    return show(
        request,
        visit,
        "tutor/tutor.html",
        422 if form.errors else 200,
        form=form,
        exchanges=[(row, still_open(visit.course, row.citations or [])) for row in exchanges],
        pending=any(row.citations is None for row in exchanges),
    )
