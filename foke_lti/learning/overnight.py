"""Reviews and dates fall due without an answer, and the LMS's comment should say so."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from foke_lti.learning.models import Completion, Evidence, Link
from foke_lti.learning.tracing import trace_member

STALE = timedelta(days=1)
GONE = timedelta(days=30)  # without an answer; after that FOKE leaves a student in peace


def replan_idle() -> None:
    now = timezone.now()
    lately = Evidence.objects.filter(member=OuterRef("member"), answered_at__gt=now - GONE)
    commented = Completion.objects.filter(
        Exists(lately),
        link__kind=Link.Kind.PATH,
        link__column__isnull=False,
        member__active=True,
        member__path__planned_at__lt=now - STALE,
    )
    trace_member.owe(*commented.values_list("member", flat=True))
