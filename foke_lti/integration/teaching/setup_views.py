from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Course, Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.teaching import setup
from foke_lti.integration.teaching.setup import Guide


@teacher_page
def steps(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    if request.method != "POST":
        progress = progress_of(course)
        return show(request, visit, "teaching/setup.html", guide=Guide(course), progress=progress)
    if (done := request.POST.get("done")) not in setup.BY_WORD:
        raise Http404
    setup.note_done(course, done)
    guide = Guide(course)
    return go(visit.url(guide.next.page if guide.next and not guide.finished else "overview"))


@teacher_page
def trial(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST" and setup.begin_trial(visit.course, *_ticked(request)):
        visit.previewing = True
        visit.save(update_fields=["previewing"])
        return go(visit.root)
    status = 422 if request.method == "POST" else 200
    return show(request, visit, "teaching/trial.html", status, **_choices(visit.course))


@teacher_page
def publish(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    if request.method == "POST":
        setup.open_chosen(course, *_ticked(request))
        setup.end_trial(course)
        visit.tell(_("Published. Students who open FOKE now get what is open."))
        return go(request.path)
    return show(
        request,
        visit,
        "teaching/publish.html",
        progress=progress_of(course),
        product=course.context.registration.product,
        **_choices(course),
    )


def _ticked(request: HttpRequest) -> tuple[list[int], list[int]]:
    return ids_in(request.POST, "lesson"), ids_in(request.POST, "category")


def _choices(course: Course) -> dict[str, Any]:
    return {
        "guide": Guide(course),
        "lessons": setup.private_lessons(course),
        "categories": setup.private_categories(course),
    }
