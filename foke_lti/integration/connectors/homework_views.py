"""The teacher's pages for marking an LMS's own assignment in FOKE."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.homework.models import Homework, Source
from foke_lti.homework.releasing import pass_on_all
from foke_lti.integration.connectors.pulling import start_pulling, try_again
from foke_lti.integration.models import Feed
from foke_lti.integration.uploads.intake import take_turn


@teacher_page
def pull_homework(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    rows = course.pulled_activities.filter(takes_work=True, shown=True, by_tool=False)
    rows = rows.exclude(activity=None).select_related("activity__question", "activity__source")
    if request.method != "POST":
        feed = Feed.objects.filter(course=course, is_on=True).first()
        context = {"feed": feed, "rows": rows.order_by("id"), "kinds": Homework.Kind.choices}
        return show(request, visit, "connectors/pull.html", 200, **context)
    if (kind := request.POST.get("kind", "")) not in Homework.Kind.values:
        raise Http404
    with transaction.atomic():
        take_turn(course)
        pulled = get_object_or_404(rows, id__in=ids_in(request.POST, "activity")[:1])
        source = Source.objects.filter(activity=pulled.activity).first()
        homework = source.homework if source else start_pulling(pulled, kind)
    # The others need a model answer or tests.
    is_ready = source or kind == Homework.Kind.ESSAY
    return go(visit.url("homework" if is_ready else "edit-homework", homework.pk))


@teacher_page
@require_POST
def pulled_homework(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    source = get_object_or_404(Source, homework__link__course=visit.course, homework=link_id)
    action = request.POST.get("action")
    with transaction.atomic():
        if action in ("return", "keep"):
            source.returns = action == "return"
            source.save(update_fields=["returns"])
            pass_on_all.owe(source.pk)
        try_again(source)
    return go(visit.url("homework", link_id))
