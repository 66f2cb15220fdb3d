"""Single-use links: invitations to register an LMS, and an admin's sign-in."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.lms.errors import Refusal
from foke_lti.lms.models import Institution, Ticket

Purpose = Ticket.Purpose
LIFETIMES = {Purpose.REGISTER: timedelta(days=7), Purpose.SIGN_IN: timedelta(hours=1)}
COMMANDS = {Purpose.REGISTER: "foke invite", Purpose.SIGN_IN: "foke admin"}
# Longer than a registration's calls can take, so that a killed process frees its ticket.
CLAIM = timedelta(minutes=2)


def issue(institution: Institution, purpose: Purpose, holder: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Ticket.objects.create(
        institution=institution,
        purpose=purpose,
        holder=holder,
        digest=_digest(token),
        expires_at=timezone.now() + LIFETIMES[purpose],
    )
    return token


def invitation_url(institution: Institution) -> str:
    token = issue(institution, Purpose.REGISTER)
    return settings.FOKE_URL + reverse("lti-register", args=[token])


def peek(token: str, purpose: Purpose) -> Ticket:
    """The ticket, which stays unused."""
    if ticket := _valid(token, purpose).select_related("institution").first():
        return ticket
    raise Refusal(
        "link-spent",
        _("This link has been used or has expired."),
        _("Whoever runs FOKE can make a new one with “{commands}”.").format(
            commands=COMMANDS[purpose]
        ),
        status=403,
    )


@contextmanager
def redeem(token: str, purpose: Purpose) -> Iterator[Institution]:
    """Use the ticket up, unless the block fails."""
    ticket, now = peek(token, purpose), timezone.now()
    row = _valid(token, purpose)
    if not row.filter(claimed_until__lte=now).update(claimed_until=now + CLAIM):
        raise Refusal(
            "link-busy", _("This link is being used right now."), _("Wait two minutes."), 409
        )
    try:
        yield ticket.institution
    except Exception:
        row.update(claimed_until=now)
        raise
    row.delete()


def _valid(token: str, purpose: Purpose) -> QuerySet[Ticket]:
    return Ticket.objects.filter(
        digest=_digest(token), purpose=purpose, expires_at__gt=timezone.now()
    )


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
