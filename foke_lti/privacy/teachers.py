"""The audit log's lines for what a teacher does."""

from typing import Any

from django.utils.translation import gettext_noop

from foke_lti.courses.models import Member
from foke_lti.privacy.models import Event
from foke_lti.privacy.people import Account


def log_ai_switch(*, teacher: Member, on: bool, **_: Any) -> None:
    account = Account([teacher])
    account.registration.institution.events.create(
        kind=Event.Kind.TEACHER_ON if on else Event.Kind.TEACHER_OFF,
        references=account.reference,
        facts=[(gettext_noop("Course"), teacher.course.title)],
    )
