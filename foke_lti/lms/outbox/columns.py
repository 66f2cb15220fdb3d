"""Find a column's line item, and read its marks back."""

from django.db import transaction
from django.db.models import F

from foke_lti.lms.dialect import Dialect
from foke_lti.lms.errors import LmsError
from foke_lti.lms.gradebook import Gradebook, Result
from foke_lti.lms.holds import NO_COLUMN, NOT_FOUND
from foke_lti.lms.models import Column
from foke_lti.lms.outbox.readback import reconcile
from foke_lti.lms.outbox.states import State, hold, requeue


def locate(column: Column, gradebook: Gradebook) -> bool:
    """Point the column at a line item that exists, or else hold its marks and return False.

    A line item is made only at a teacher's request: one that is missing was deleted, or its link
    was never saved, or was saved without a grade.
    """
    urls = [
        item.url
        for item in gradebook.line_items()
        if item.key == column.key or item.url in [column.line_item_url, *column.spare_urls]
    ]
    if not urls and column.create_requested:
        urls = [gradebook.create(column.key, column.label, column.points).url]
    # A launch may have named a line item meanwhile.
    row = Column.objects.filter(
        pk=column.pk, line_item_url=column.line_item_url, spare_urls=column.spare_urls
    )
    if not urls:
        if row.update(spare_urls=[]):
            hold(column.deliveries.all(), NO_COLUMN)
        return False
    chosen = column.line_item_url if column.line_item_url in urls else urls[0]
    spares = [url for url in urls if url != chosen]
    with transaction.atomic():
        saved = row.update(line_item_url=chosen, spare_urls=spares, create_requested=False)
        if saved and column.line_item_url not in ("", chosen):
            _start_afresh(column)
        requeue(column.deliveries.filter(state=State.HELD, code=NO_COLUMN.code))
    column.refresh_from_db()
    return True


def relocate(column: Column, gradebook: Gradebook) -> None:
    """After a 404: move to the line item that replaced this one, or hold the column's marks."""
    lost = column.line_item_url
    try:
        stuck = locate(column, gradebook) and column.line_item_url == lost
    except LmsError as error:
        if error.status != 404:
            raise
        stuck = True
    if stuck:
        hold(column.deliveries.all(), NOT_FOUND)


def check(column: Column, gradebook: Gradebook, dialect: Dialect) -> None:
    """Look for marks that were edited in the LMS."""
    unsettled = not column.line_item_url or column.spare_urls or column.create_requested
    if unsettled and not locate(column, gradebook):
        return
    results = gradebook.results(column.line_item_url)
    for delivery in column.deliveries.filter(state__in=[State.SENT, State.CHANGED_IN_LMS]):
        result = results.get(delivery.user_id)
        if result is None and delivery.lms_score is not None:
            # Pages can shift while they are read, so being absent is not yet being cleared.
            result = gradebook.result(column.line_item_url, delivery.user_id)
        reconcile(delivery, result or Result(), dialect)


def _start_afresh(column: Column) -> None:
    """The new line item holds nothing yet. It gets the marks that the teacher last saw."""
    rows = column.deliveries.all()
    rows.filter(state=State.CHANGED_IN_LMS, lms_score__isnull=False).update(score=F("lms_score"))
    rows.update(lms_score=None, lms_comment="", lms_submitted_at=None, unsure=[])
    requeue(rows)
