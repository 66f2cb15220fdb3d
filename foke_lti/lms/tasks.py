from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from foke_lti.jobs.schedule import every
from foke_lti.lms import outbox
from foke_lti.lms.models import Column, Delivery, SpentNonce, Ticket, ToolKey
from foke_lti.lms.state import LIFETIME

# A column is read back until its last mark is this old.
WATCHED = timedelta(days=60)


@every(seconds=600)
def prune() -> None:
    now = timezone.now()
    SpentNonce.objects.filter(spent_at__lt=now - 2 * LIFETIME).delete()
    Ticket.objects.filter(expires_at__lt=now).delete()
    ToolKey.objects.filter(retires_at__lt=now).delete()


@every(seconds=3600)
def read_columns_back() -> None:
    recent = Delivery.objects.filter(column=OuterRef("pk"), posted_at__gt=timezone.now() - WATCHED)
    watched = Column.objects.filter(
        Exists(recent), check_at=None, context__registration__enabled=True
    )
    for column in watched.select_related("context"):
        outbox.read_back(column)
