"""Where Canvas Live Events arrive. One is a reason to look, and nothing in it is believed."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from foke_lti.integration.connectors.people import canvas_student
from foke_lti.integration.connectors.sync import sync_course
from foke_lti.integration.models import Connector, Feed, PulledActivity, Recheck
from foke_lti.lms.canvas.events import BadEvent, Event, read_event

# Canvas announces a change a moment before its API shows it, and one change in several events.
SETTLE_SECONDS = 5


def events_url(connector: Connector) -> str:
    place = [connector.registration.uuid, _secret(connector)]
    return settings.FOKE_URL + reverse("canvas-events", args=place)


def _secret(connector: Connector) -> str:
    return salted_hmac("foke.events", str(connector.id), algorithm="sha256").hexdigest()


@csrf_exempt
@require_POST
def receive(request: HttpRequest, registration: UUID, secret: str) -> HttpResponse:
    listening = Connector.objects.exclude(event_keys_url="").select_related("registration")
    connector = get_object_or_404(listening, registration__uuid=registration)
    if not constant_time_compare(secret, _secret(connector)):
        raise Http404
    row = Connector.objects.filter(id=connector.id)
    try:
        event = read_event(connector.registration, connector.event_keys_url, request.body)
    except BadEvent as error:
        row.update(event_problem=str(error))
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=400)
    row.update(event_at=timezone.now(), event_problem="")
    _look(connector, event)
    return HttpResponse(status=204)


@transaction.atomic
def _look(connector: Connector, event: Event) -> None:
    feeds = Feed.objects.filter(is_on=True, course__context__registration=connector.registration)
    activities = PulledActivity.objects.filter(course__feed__in=feeds, lms_id=event.assignment)
    if activity := activities.first():
        if not activity.counts:
            return  # such as FOKE's own score, coming back
        if student := canvas_student(activity.course, event.user):
            Recheck.objects.create(activity=activity, member=student)
        course = activity.course_id
    elif feed := feeds.exclude(lms_id="").filter(lms_id=event.course).first():
        course = feed.course_id
    else:
        return
    # Owing it anew would put off a sync that is waiting, for as long as events keep coming.
    if not sync_course.owed(course).filter(holder=None).exists():
        sync_course.owe(course, after=SETTLE_SECONDS)
