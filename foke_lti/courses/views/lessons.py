from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from foke_lti.courses import material
from foke_lti.courses.access import go, material_page, member_page, show, teacher_page
from foke_lti.courses.models import Role, Visit
from foke_lti.courses.views.inputs import ids_in


@material_page
def lessons(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.course.lessons.defer("content")
    if request.method != "POST":
        return show(request, visit, "courses/lessons.html", lessons=rows)
    if "lesson" in request.POST:
        rows = rows.filter(id__in=ids_in(request.POST, "lesson"))
    is_open = "open" in request.POST
    count = material.open_lessons(visit.course, rows, is_open=is_open)
    opened = ngettext(
        "{count} lesson opened to students.", "{count} lessons opened to students.", count
    )
    closed = ngettext(
        "{count} lesson closed to students.", "{count} lessons closed to students.", count
    )
    visit.tell((opened if is_open else closed).format(count=count))
    return go(visit.url("lessons"))


@member_page
def lesson(request: HttpRequest, visit: Visit, lesson_id: int) -> HttpResponse:
    visible = visit.course.lessons.all()
    if visit.role != Role.TEACHER:
        visible = visible.filter(is_open=True)
    row = get_object_or_404(visible, id=lesson_id)
    sections = list(enumerate(row.document.sections))
    return show(request, visit, "courses/lesson.html", lesson=row, sections=sections)


@teacher_page
@require_POST
def remove_lesson(request: HttpRequest, visit: Visit, lesson_id: int) -> HttpResponse:
    row = get_object_or_404(visit.course.lessons, id=lesson_id)
    material.remove_lesson(row)
    visit.tell(_("Removed “{title}”. Students' answers are kept.").format(title=row.title))
    return go(visit.url("lessons"))


@member_page
def image(request: HttpRequest, visit: Visit, digest: str) -> FileResponse:
    # Only someone who was shown the lesson or question knows the digest.
    row = get_object_or_404(visit.course.images, digest=digest)
    headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "private, max-age=43200"}
    return FileResponse(row.file.open(), content_type=row.media_type, headers=headers)
