from django.http import Http404, HttpRequest, HttpResponse

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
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
    course = visit.course
    if request.method == "POST":
        setup.open_chosen(course, ids_in(request.POST, "lesson"), ids_in(request.POST, "category"))
        if Guide(course).is_open:
            setup.note_done(course, "trial")
            visit.previewing = True
            visit.save(update_fields=["previewing"])
            return go(visit.root)
    return show(
        request,
        visit,
        "teaching/trial.html",
        422 if request.method == "POST" else 200,
        guide=Guide(course),
        lessons=setup.private_lessons(course),
        categories=setup.private_categories(course),
    )


@teacher_page
def publish(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    return show(
        request,
        visit,
        "teaching/publish.html",
        guide=Guide(course),
        progress=progress_of(course),
        product=course.context.registration.product,
    )
