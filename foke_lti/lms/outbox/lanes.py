"""The outbox's worker.

Each registration has a few lanes, and each course belongs to one. A lane is one job, which never
runs twice at once. That caps the parallel calls to an LMS, and gives each course a single writer.
"""

import time
from datetime import timedelta

from django.db.models import F, Min
from django.utils import timezone

from foke_lti.jobs.owed import Later, job
from foke_lti.lms import holds
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, LmsError, Throttled, Unavailable
from foke_lti.lms.gradebook import Gradebook
from foke_lti.lms.models import Column, Context, Delivery, Registration
from foke_lti.lms.outbox import columns
from foke_lti.lms.outbox.sending import attempt_of, send
from foke_lti.lms.outbox.states import State, backoff, hold

LANES = 4
# After this long a lane gives its worker back to other jobs.
TURN_SECONDS = 5
BATCH = 50
# So many marks failing in a row mean that the LMS is down, and all its lanes pause.
DOWN_AFTER = 8
# A longer wait than this is not spent in the worker.
LONGEST_SLEEP = 1.0


def wake(context: Context) -> None:
    run_lane.owe(context.registration_id * LANES + context.pk % LANES)


@job("fast")
def run_lane(subject: int) -> None:
    registration_id, number = divmod(subject, LANES)
    if registration := Registration.objects.filter(pk=registration_id).first():
        Lane(registration, number).run()


class Lane:
    def __init__(self, registration: Registration, number: int) -> None:
        self.registration = registration
        self.dialect = dialect_of(registration)
        contexts = registration.contexts.alias(lane=F("pk") % LANES).filter(lane=number)
        self.columns = Column.objects.filter(context__in=contexts)
        self.waiting = Delivery.objects.filter(column__context__in=contexts, state=State.WAITING)
        self.gradebooks: dict[int, Gradebook] = {}
        self.throttles = 0

    def run(self) -> None:
        """Work for one turn, then ask for another if anything is left."""
        ends = time.monotonic() + TURN_SECONDS
        now = timezone.now()
        checks = self.columns.filter(check_at__lte=now).order_by("check_at")[:BATCH]
        marks = self.waiting.filter(due_at__lte=now).order_by("due_at", "pk")[:BATCH]
        steps = [(self._check, pk) for pk in checks.values_list("pk", flat=True)]
        steps += [(self._deliver, pk) for pk in marks.values_list("pk", flat=True)]
        for step, pk in steps:
            if time.monotonic() > ends or self.registration.paused_until > timezone.now():
                break
            step(pk)
        times = [
            self.columns.aggregate(next=Min("check_at"))["next"],
            self.waiting.aggregate(next=Min("due_at"))["next"],
        ]
        if any(times):
            due = max(min(filter(None, times)), self.registration.paused_until)
            raise Later(max((due - timezone.now()).total_seconds(), 0))

    def _gradebook(self, column: Column) -> Gradebook:
        if column.context_id not in self.gradebooks:
            self.gradebooks[column.context_id] = Gradebook(column.context)
        return self.gradebooks[column.context_id]

    def _check(self, pk: int) -> None:
        if not (column := Column.objects.filter(pk=pk).first()):
            return
        # Put off first, so that a check which crashes does not block the lane.
        again = backoff(column.check_failures + 1)
        Column.objects.filter(pk=pk).update(check_at=again, check_failures=F("check_failures") + 1)
        column.refresh_from_db()
        try:
            try:
                columns.check(column, self._gradebook(column), self.dialect)
            except LmsError as error:
                if error.status != 404:
                    raise
                columns.relocate(column, self._gradebook(column))
        except Throttled as error:
            self._slow_down(error)
            return
        except Unavailable:
            return
        except LmsError as error:
            hold(column.deliveries.all(), holds.Hold("denied", str(error)))
        Column.objects.filter(pk=pk, check_at=again).update(check_at=None, check_failures=0)

    def _deliver(self, pk: int) -> None:
        row = Delivery.objects.filter(pk=pk, state=State.WAITING)
        if not (delivery := row.select_related("column").first()):
            return
        try:
            self._send(delivery)
        except Throttled as error:
            row.update(code=holds.RETRYING, reason=str(error))
            self._slow_down(error)
        except LmsError as error:
            self._failed(delivery, error)
        except Exception:
            row.update(due_at=backoff(delivery.failures + 5), failures=F("failures") + 1)
            raise
        else:
            self.throttles = 0
            if self.registration.failures:
                self.registration.failures = 0
                self.registration.save(update_fields=["failures"])

    def _send(self, delivery: Delivery) -> None:
        column, gradebook = delivery.column, self._gradebook(delivery.column)
        try:
            if column.line_item_url or columns.locate(column, gradebook):
                send(delivery, column, gradebook, self.dialect)
        except LmsError as error:
            if error.status != 404:
                raise
            columns.relocate(column, gradebook)

    def _failed(self, delivery: Delivery, error: LmsError) -> None:
        row = Delivery.objects.filter(pk=delivery.pk)
        why = self.dialect.hold_for(error)
        if isinstance(error, Denied):
            why = holds.Hold("denied", str(error), "column")
        if why is None:
            row.filter(state=State.WAITING).update(
                code=holds.RETRYING,
                reason=str(error),
                failures=F("failures") + 1,
                due_at=backoff(delivery.failures + 1),
            )
            # One mark that always fails must not make the LMS look down.
            if isinstance(error, Unavailable) and not delivery.failures:
                self._count_failure()
            return
        if why == holds.NO_ATTEMPTS:
            # The next send is then a regrade, not the same refused request.
            row.update(lms_submitted_at=attempt_of(delivery, self.dialect))
        reached = {
            "student": row.filter(version=delivery.version),
            "column": delivery.column.deliveries.all(),
            "course": Delivery.objects.filter(column__context=delivery.column.context_id),
        }
        hold(reached[why.reach], why)

    def _count_failure(self) -> None:
        self.registration.failures += 1
        self.registration.save(update_fields=["failures"])
        if self.registration.failures >= DOWN_AFTER:
            self._pause(2 ** min(self.registration.failures - DOWN_AFTER + 2, 9))

    def _slow_down(self, error: Throttled) -> None:
        self.throttles += 1
        seconds = max(error.seconds, 0.1 * 2**self.throttles)
        if seconds <= LONGEST_SLEEP:
            time.sleep(seconds)
        else:
            self._pause(seconds)
            self._count_failure()

    def _pause(self, seconds: float) -> None:
        until = timezone.now() + timedelta(seconds=seconds)
        self.registration.paused_until = max(until, self.registration.paused_until)
        row = Registration.objects.filter(pk=self.registration.pk, paused_until__lt=until)
        row.update(paused_until=until)
