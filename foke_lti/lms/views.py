"""What an LMS fetches from FOKE apart from launches."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_safe

from foke_lti.lms import dynamic, keys, tickets
from foke_lti.lms.canvas.config import developer_key
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import shows_refusals
from foke_lti.lms.models import Registration


@require_safe
def jwks(request: HttpRequest, registration: UUID) -> HttpResponse:
    published = keys.published(get_object_or_404(Registration, uuid=registration))
    return JsonResponse({"keys": [key.public_jwk for key in published]})


@require_safe
def canvas_config(request: HttpRequest, registration: UUID) -> HttpResponse:
    return JsonResponse(developer_key(get_object_or_404(Registration, uuid=registration)))


@require_GET
@shows_refusals
def register(request: HttpRequest, token: str) -> HttpResponse:
    configuration_url = request.GET.get("openid_configuration")
    if not configuration_url:
        ticket = tickets.peek(token, tickets.Purpose.REGISTER)
        return render(request, "lms/invitation.html", {"ticket": ticket})
    with tickets.redeem(token, tickets.Purpose.REGISTER) as institution:
        registration = dynamic.register(
            institution, configuration_url, request.GET.get("registration_token", "")
        )
    page = {"registration": registration, "steps": dialect_of(registration).next_steps}
    return render(request, "lms/registered.html", page)
