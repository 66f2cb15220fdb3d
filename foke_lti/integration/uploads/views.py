from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_core.formats import limits
from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads import intake, kept
from foke_lti.integration.uploads.matching import Matching

RECENT = 10
MOST_FILES = 100  # Django's DATA_UPLOAD_MAX_NUMBER_FILES


@teacher_page
def uploads(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        for file in request.FILES.getlist("files"):
            intake.receive(visit.course, file)
        return go(visit.url("uploads"))
    most = limits.FILE_BYTES
    sizes = {"most_bytes": most, "most_size": limits.megabytes(most), "most_files": MOST_FILES}
    return show(request, visit, "uploads/page.html", 200, **sizes, **_listing(visit))


@teacher_page
def listing(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = _listing(visit)
    # An answer that changes nothing would still close whatever the teacher has unfolded.
    if request.GET.get("seen") == context["seen"]:
        return HttpResponse(status=204)
    return show(request, visit, "uploads/listing.html", 200, **context)


@teacher_page
@require_POST
def decide(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.course.uploads.filter(id__in=ids_in(request.POST, "upload"))
    if "discard" in request.POST:
        intake.discard(rows)
    else:
        intake.add(rows)
    return go(visit.url("uploads"))


@teacher_page
def match(request: HttpRequest, visit: Visit, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(visit.course.uploads, id=upload_id)
    if upload.state != Upload.State.MATCHING:
        return go(visit.url("uploads"))
    matching = Matching(upload)
    if request.method == "POST" and matching.submit(request.POST):
        return go(visit.url("uploads"))
    status = 400 if matching.error else 200
    return show(request, visit, "uploads/match.html", status, upload=upload, matching=matching)


@teacher_page
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return show(
            request, visit, "uploads/results.html", activities=kept.activities(visit.course)
        )
    activity = request.POST.get("activity", "").replace("\0", "")
    if "remove" in request.POST:
        kept.withdraw(visit.course, activity)
        visit.tell(_("Removed the results of “{activity}”.").format(activity=activity))
    else:
        hidden = "show" not in request.POST
        kept.set_hidden(visit.course, activity, hidden=hidden)
        if hidden:
            visit.tell(_("The results of “{activity}” are now hidden.").format(activity=activity))
        else:
            visit.tell(_("The results of “{activity}” are now shown.").format(activity=activity))
    return go(visit.url("uploaded-results"))


@teacher_page
def rubrics(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return show(request, visit, "uploads/rubrics.html", rubrics=visit.course.rubrics.all())
    visit.course.rubrics.filter(id__in=ids_in(request.POST, "rubric")).delete()
    return go(visit.url("rubrics"))


def _listing(visit: Visit) -> dict[str, object]:
    rows: QuerySet[Upload] = visit.course.uploads.defer("outlines")
    waiting = list(rows.exclude(state=Upload.State.ADDED).order_by("id"))
    busy = [upload for upload in waiting if upload.state in Upload.BUSY]
    return {
        "waiting": waiting,
        "ready": [upload for upload in waiting if upload.state == Upload.State.READY],
        "busy": len(busy),
        "done": len(waiting) - len(busy),
        "seen": str(hash(tuple(upload.id for upload in busy))),
        "added": rows.filter(state=Upload.State.ADDED).order_by("-id")[:RECENT],
        "progress": None if busy else progress_of(visit.course),
        "has_rubrics": visit.course.rubrics.exists(),
        "has_results": kept.has_results(visit.course),
    }
