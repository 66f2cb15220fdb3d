"""The teacher's pages."""

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.connectors import choices, questions
from foke_lti.integration.connectors.credentials import PRODUCTS, connector_of
from foke_lti.integration.connectors.deriving import derive_outdated
from foke_lti.integration.connectors.sync import sync_course
from foke_lti.integration.models import Feed, PulledQuestion, PulledWork
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.lms.dialects import dialect_of

State = PulledQuestion.State
PAGE_SIZE = 20


@teacher_page
def feed(request: HttpRequest, visit: Visit) -> HttpResponse:
    course, connector = visit.course, connector_of(visit.course)
    if request.method == "POST":
        action = request.POST.get("action")
        if action in ("off", "remove"):
            choices.switch_off(course, remove_results=action == "remove")
        elif connector:
            (choices.read_everything if action == "all" else choices.sync_now)(course)
        return go(request.path)
    registration, row = course.context.registration, Feed.objects.filter(course=course).first()
    standing = Q(activity__evidence__superseded=False)
    listed = course.pulled_activities.filter(by_tool=False).exclude(activity=None)
    hidden = PulledWork.objects.filter(activity=OuterRef("id"), hidden=True).values("activity")
    counted = listed.annotate(
        students=Count("activity__evidence__member", filter=standing, distinct=True),
        hidden=Subquery(hidden.annotate(count=Count("id")).values("count")),
    )
    waiting = sync_course.owed(course.id).filter(error="")
    return show(
        request,
        visit,
        "connectors/feed.html",
        lms=dialect_of(registration).name if registration.product in PRODUCTS else "",
        connector=connector,
        minutes=connector and round(connector.interval.total_seconds() / 60),
        feed=row,
        pending=bool(connector and row and row.is_on) and waiting.exists(),
        crashed=sync_course.owed(course.id).exclude(error="").exists(),
        activities=counted.select_related("activity__question")
        .prefetch_related("activity__question__tags__concept")
        .order_by("id"),
        by_tools=course.pulled_activities.filter(by_tool=True, shown=True).count(),
        held=row and row.held,
        settled=course.pulled_questions.filter(state=State.CHOSEN).count(),
        created=course.pulled_questions.filter(state=State.CREATED).count(),
        lessons=course.pulled_files.exclude(lesson=None).count(),
        unread=course.pulled_files.exclude(problem="").order_by("name"),
    )


@teacher_page
@require_POST
def use_activity(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.course.pulled_activities.filter(id__in=ids_in(request.POST, "activity"))
    if (way := request.POST.get("way", "")) in ("count", "offer", "leave"):
        choices.use(visit.course, rows, way)
    return go(visit.url("feed"))


@teacher_page
def unsure(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = visit.course.pulled_questions.filter(state__in=[State.HELD, State.CHOSEN])
    if request.method != "POST":
        listed = rows.order_by("-state", "id").select_related("question")
        listed = listed.prefetch_related("candidates__version", "activities__activity__question")
        page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
        return show(request, visit, "connectors/unsure.html", page=page)
    row = get_object_or_404(rows, id__in=ids_in(request.POST, "asked")[:1])
    choice = request.POST.get("choice")
    question = row.candidates.filter(id__in=ids_in(request.POST, "choice")).first()
    if not question and choice not in ("separate", "none"):
        raise Http404
    with transaction.atomic():
        take_turn(visit.course)
        questions.choose(row, question, separate=choice == "separate")
        derive_outdated.owe(visit.course.id)
    visit.tell(_("Saved. It applies to past and future answers."))
    return go(request.get_full_path())
