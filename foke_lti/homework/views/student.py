from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.courses.search import still_open
from foke_lti.homework.assignments import homeworks_of
from foke_lti.homework.forms import AnswerForm
from foke_lti.homework.marks import hand_in


@student_page
def my_homeworks(request: HttpRequest, visit: Visit) -> HttpResponse:
    mine = {
        row.homework_id: row
        for row in visit.member.submissions.select_related("homework").reverse()
    }
    rows = [(h, mine.get(h.pk)) for h in homeworks_of(visit.course).filter(link__is_open=True)]
    return show(request, visit, "homework/mine.html", rows=rows)


@student_page
def my_homework(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    homework = get_object_or_404(homeworks_of(visit.course), link=link_id, link__is_open=True)
    submission = homework.submissions.filter(member=visit.member).first()
    form = AnswerForm(
        request.POST or None,
        draft=f"homework-{homework.pk}-{visit.member.id}",
        initial={"text": submission.text if submission else ""},
    )
    if form.is_valid():
        if submission and submission.released_at:
            form.add_error("text", "Your teacher has marked this already, so it was not handed in.")
        else:
            hand_in(homework, visit.member, form.cleaned_data["text"])
            return go(request.path)
    feedback = submission.feedback if submission else None
    return show(
        request,
        visit,
        "homework/answer.html",
        422 if form.errors else 200,
        homework=homework,
        submission=submission,
        form=form,
        study=still_open(visit.course, feedback["study"]) if feedback else [],
        pending=submission is not None and feedback is None,
    )
