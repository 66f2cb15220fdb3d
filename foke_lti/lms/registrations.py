"""Make registrations, and find the one that a login or launch is for."""

import time
from uuid import UUID

from django.db import transaction

from foke_lti.lms import keys
from foke_lti.lms.dialects import DIALECTS, STANDARD
from foke_lti.lms.models import Institution, Registration
from foke_lti.lms.refusals import refuse

# How long a process may go on using a registration's addresses after an admin edits them.
CACHE_SECONDS = 10
_recent: dict[UUID, tuple[float, Registration]] = {}


@transaction.atomic
def create(institution: Institution, **fields: str) -> Registration:
    """A new registration with its own key. It never replaces one, whatever its issuer."""
    registration = institution.registrations.create(**fields)
    keys.rotate(registration)
    return registration


def draft(institution: Institution, name: str, product: str) -> Registration:
    """One that has FOKE's addresses to give to the LMS, and waits for the LMS's client id."""
    endpoints = DIALECTS.get(product, STANDARD).endpoints
    return create(institution, name=name, product=product, **endpoints)


@transaction.atomic
def amend(registration: Registration, fields: list[str]) -> None:
    """Save an admin's edit of these fields."""
    registration.save(update_fields=fields)
    registration.tokens.all().delete()
    _recent.pop(registration.uuid, None)


def usable(registration: Registration | None) -> Registration:
    if registration is None:
        raise refuse("registration-unknown")
    if not registration.client_id:
        raise refuse("registration-incomplete")
    if not registration.enabled:
        raise refuse("registration-off")
    return registration


def for_launch(uuid: UUID) -> Registration:
    """Shared between requests, so it is only to be read."""
    now = time.monotonic()
    if uuid not in _recent or now - _recent[uuid][0] > CACHE_SECONDS:
        _recent[uuid] = now, usable(Registration.objects.filter(uuid=uuid).first())
    return _recent[uuid][1]
