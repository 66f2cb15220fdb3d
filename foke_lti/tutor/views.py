from django import forms
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.courses.search import still_open
from foke_lti.learning.fields import Passage
from foke_lti.tutor.conversations import ask
from foke_lti.tutor.tutors import first_tutor

SHOWN = 5


class AskForm(forms.Form):
    question = Passage(label="What would you like explained?", max_length=500, rows=2)


@student_page
def tutor(request: HttpRequest, visit: Visit, conversation_id: int = 0) -> HttpResponse:
    chat, _ = visit.member.conversations.get_or_create(tutor=first_tutor(visit.course), key="")
    form = AskForm(request.POST or None)
    # By member, since the next person at a shared computer may use the same tab.
    form.fields["question"].widget.attrs["data-draft"] = f"tutor-{visit.member.id}"
    if form.is_valid():
        ask(chat, form.cleaned_data["question"])
        return go(request.path)
    exchanges = list(chat.exchanges.order_by("-id")[:SHOWN])
    return show(
        request,
        visit,
        "tutor/tutor.html",
        422 if form.errors else 200,
        form=form,
        exchanges=[(row, still_open(visit.course, row.finding or [])) for row in exchanges],
        pending=any(row.finding is None for row in exchanges),
    )
