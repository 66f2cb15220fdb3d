"""Record marks for the LMS, and say how far they have got. Nothing here calls the LMS."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.holds import NO_ATTEMPTS, NO_COLUMN, NOT_A_STUDENT, explain
from foke_lti.lms.models import Column, Context, Delivery, Registration
from foke_lti.lms.outbox.lanes import wake
from foke_lti.lms.outbox.states import OVERRULING, State, mendable, requeue


@dataclass(frozen=True)
class Summary:
    sent: int
    waiting: int
    held: int
    changed_in_lms: int
    reasons: list[tuple[str, int]]
    # The gradebook has no such column: offer the teacher `create_in_lms`.
    needs_column: bool
    # The link is in the course more than once, and only its first column gets marks.
    duplicated: bool


def column_for(context: Context, key: str, label: str, points: float) -> Column:
    """FOKE's record of a graded link. It makes nothing in the LMS."""
    wanted = {"label": label, "points": points}
    column, _ = Column.objects.get_or_create(context=context, key=key, defaults=wanted)
    if (column.label, column.points) != (label, points):
        column.label, column.points = label, points
        column.save(update_fields=list(wanted))
    return column


def note_line_item(context: Context, key: str, url: str) -> None:
    """Remember the line item that a verified launch of the link named."""
    column, _ = Column.objects.get_or_create(
        context=context, key=key, defaults={"label": key, "line_item_url": url}
    )
    if url == column.line_item_url or url in column.spare_urls:
        return
    row = Column.objects.filter(pk=column.pk)
    with transaction.atomic():
        wake(context)
        if not row.filter(line_item_url="").update(line_item_url=url):
            row.update(spare_urls=[*column.spare_urls, url], check_at=timezone.now())
        requeue(column.deliveries.filter(state=State.HELD, code=NO_COLUMN.code))


def post(
    column: Column,
    user_id: str,
    *,
    score: float,
    comment: str,
    submitted_at: datetime | None,
    review_url: str = "",
    overrule: bool = False,
) -> None:
    """Owe the LMS this mark, in place of any earlier one.

    A new `submitted_at` is a new attempt; None is progress, whose updates are never attempts.
    A mark edited in the LMS stays, unless the teacher who knows of that edit says to `overrule` it.
    """
    if not math.isfinite(score) or score < 0:
        raise ValueError(f"A score is a share of the points, not {score}.")
    wanted = {
        "score": score,
        "comment": comment.replace("\0", "").strip(),
        "submitted_at": submitted_at,
        "review_url": review_url,
    }
    row = Delivery.objects.filter(column=column, user_id=user_id)
    same = row.filter(**wanted)
    if (same.exclude(state=State.CHANGED_IN_LMS) if overrule else same).exists():
        return
    with transaction.atomic():
        # First, so that every writer of a course's deliveries takes its locks in one order.
        wake(column.context)
        if row.update(**wanted, version=F("version") + 1, posted_at=timezone.now()):
            requeue(row.exclude(state__in=[State.WAITING, State.CHANGED_IN_LMS]))
            if overrule:
                requeue(row.filter(state=State.CHANGED_IN_LMS), OVERRULING)
        else:
            Delivery.objects.create(column=column, user_id=user_id, **wanted)


def summary(column: Column, users: Iterable[str] | None = None) -> Summary:
    """Of every delivery, or of those for these users."""
    rows = column.deliveries.all() if users is None else column.deliveries.filter(user_id__in=users)
    groups = list(
        rows.values_list("state", "code", "reason")
        .annotate(count=Count("pk"))
        .order_by("-count", "reason")
    )
    totals = {state: sum(n for each, _, _, n in groups if each == state) for state in State}
    reasons = Counter[str]()
    for _, code, reason, count in groups:
        reasons[explain(code, reason)] += count
    del reasons[""]
    codes = {code for _, code, _, _ in groups}
    if codes == {NOT_A_STUDENT.code} and totals[State.HELD] > 1:
        reasons = Counter(
            {str(dialect_of(column.context.registration).all_refused): totals[State.HELD]}
        )
    return Summary(
        sent=totals[State.SENT],
        waiting=totals[State.WAITING],
        held=totals[State.HELD],
        changed_in_lms=totals[State.CHANGED_IN_LMS],
        reasons=reasons.most_common(),
        needs_column=NO_COLUMN.code in codes,
        duplicated=Column.objects.filter(pk=column.pk).exclude(spare_urls=[]).exists(),
    )


def failing(registration: Registration) -> QuerySet[Delivery]:
    """The marks that are held, or that wait after a fault."""
    return Delivery.objects.filter(
        column__context__registration=registration, state__in=[State.HELD, State.WAITING]
    ).exclude(code__in=["", OVERRULING])


def retry_all(registration: Registration) -> None:
    """For an admin who has mended the LMS or its registration."""
    Registration.objects.filter(pk=registration.pk).update(failures=0, paused_until=timezone.now())
    stuck = failing(registration).exclude(code=NO_ATTEMPTS.code)
    for context in Context.objects.filter(pk__in=stuck.values("column__context")):
        with transaction.atomic():
            wake(context)
            requeue(stuck.filter(column__context=context))


@transaction.atomic
def retry(column: Column) -> None:
    """Try every held or waiting mark now, and read the column back."""
    read_back(column)
    requeue(column.deliveries.filter(state__in=[State.HELD, State.WAITING]))


@transaction.atomic
def read_back(column: Column) -> None:
    """Have the worker look for marks that were edited in the LMS."""
    wake(column.context)
    Column.objects.filter(pk=column.pk).update(check_at=timezone.now())


@transaction.atomic
def create_in_lms(column: Column) -> None:
    """At a teacher's request, have the worker add the column to the gradebook if it lacks one."""
    retry(column)
    Column.objects.filter(pk=column.pk).update(create_requested=True)


@transaction.atomic
def release_held(context: Context) -> None:
    """Try again the marks whose cause may have been mended in the LMS."""
    held = mendable(Delivery.objects.filter(column__context=context))
    if held.exists():
        wake(context)
        requeue(held)
