"""Writing the audit log's lines for what an admin does."""

from typing import Any

from django.http import HttpRequest

from foke_lti.lms.models import Institution, Registration
from foke_lti.privacy.models import Event

NAME_KEY = "admin_name"


def admin_name(request: HttpRequest) -> str:
    return request.session.get(NAME_KEY, "")


def log(request: HttpRequest, institution: Institution, kind: Event.Kind, **fields: Any) -> None:
    institution.events.create(kind=kind, admin=admin_name(request), **fields)


def log_lms(request: HttpRequest, registration: Registration, kind: Event.Kind) -> None:
    log(request, registration.institution, kind, facts=[("LMS", registration.name)])
