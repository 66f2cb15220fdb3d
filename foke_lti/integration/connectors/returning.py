"""Sends released marks back to the LMS's own assignment, and never over a teacher's."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.homework.models import Return, Source
from foke_lti.homework.releasing import adopt, comment_of, standing_marks
from foke_lti.integration.models import PulledActivity
from foke_lti.lms.desk import Desk, Grade, Task
from foke_lti.lms.errors import Denied, LmsError, Unavailable

State = Return.State
NEWER = gettext_lazy("The student has handed in newer work. Mark that, and its mark is sent.")
IGNORED = gettext_lazy(
    "The LMS did not take the mark. It may be locked or overridden in the gradebook."
)


def _same(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and abs(one - other) < 0.006


class Returner:
    def __init__(self, source: Source, desk: Desk, task: Task, users: Mapping[int, str]) -> None:
        """`users` are the LMS's ids of the class, by member."""
        self.source, self.desk, self.task, self.users = source, desk, task, users
        self.rows = source.deliveries.filter(member__in=users).order_by("id")

    def send(self) -> Iterator[None]:
        for id in list(self.rows.filter(state=State.WAITING).values_list("id", flat=True)):
            # Read afresh: the teacher may have released again, or chosen to keep marks in FOKE.
            if row := self.rows.filter(id=id, state=State.WAITING, source__returns=True).first():
                try:
                    self._send(row)
                except (Denied, Unavailable):
                    raise
                except LmsError as error:
                    self._settle(row, State.HELD, str(error))
            yield

    def _send(self, row: Return) -> None:
        work, user = row.mark.submission, self.users[row.member_id]
        if not work.current:
            return self._settle(row, State.HELD, str(NEWER))
        points, comment = round(row.mark.score * self.task.points, 2), comment_of(row.mark)
        found = self.desk.grade(self.task, user)
        if self._edited(row, found, work.lms_attempt) and not row.overrule:
            return self._changed(row, found)
        # Noted first: after a fault or a crash, these points in the LMS are no teacher's edit.
        own = Return.objects.filter(id=row.id)
        confirmed = row.confirmed and row.attempt == work.lms_attempt
        own.update(
            written=[*row.written[-9:], points], attempt=work.lms_attempt, confirmed=confirmed
        )
        is_there = comment in found.comments
        if not (is_there and _same(found.points, points)):
            self.desk.write(self.task, user, work.lms_attempt, points, "" if is_there else comment)
            found = self.desk.grade(self.task, user)
        if not _same(found.points, points):
            return self._settle(row, State.HELD, str(IGNORED))
        own.update(written=[points], confirmed=True)
        return self._settle(row, State.SENT)

    def _edited(self, row: Return, found: Grade, attempt: int | None) -> bool:
        if found.touched:
            return True
        if found.points is None:  # cleared, unless this is a new attempt
            return row.confirmed and row.attempt == attempt
        return not any(_same(found.points, points) for points in row.written)

    def _changed(self, row: Return, found: Grade) -> None:
        if found.points is None:
            said = _("A teacher left no mark in {lms}.").format(lms=self.source.lms)
        else:
            said = _("A teacher left {points:g} in {lms}.").format(
                points=found.points, lms=self.source.lms
            )
        self._settle(row, State.CHANGED_IN_LMS, said)

    def _settle(self, row: Return, state: str, reason: str = "") -> None:
        same_mark = Return.objects.filter(id=row.id, mark=row.mark_id)
        same_mark.update(state=state, reason=reason, overrule=False, seen="")

    def notice_edits(self, pulled: PulledActivity) -> Iterator[None]:
        """Where the course's sync saw another grade than FOKE's, that grade is read again.

        The sync has only what the student may see, so a hidden grade is never shown here.
        """
        settled = self.rows.filter(state__in=[State.SENT, State.CHANGED_IN_LMS])
        rows = {row.member_id: row for row in settled}
        marks = standing_marks(self.source.homework).values_list("submission__member", "score")
        ours, most = {member: score * self.task.points for member, score in marks}, self.task.points
        for work in pulled.works.filter(member__in=rows, hidden=False).exclude(stamp=""):
            row, total = rows[work.member_id], next((a.get("total") for a in work.attempts), None)
            shown = None if total is None else total * most
            if work.stamp == row.seen or _same(shown, ours[work.member_id]):
                continue
            found = self.desk.grade(self.task, self.users[work.member_id])
            is_latest = row.mark.submission.current
            if row.state == State.CHANGED_IN_LMS or (
                is_latest and self._edited(row, found, row.attempt)
            ):
                self._changed(row, found)
                # Extra credit is cut off in the sync's total.
                visible = found.points is not None and _same(shown, min(found.points, most))
                if found.points is not None and visible and self._is_settled(row):
                    adopt(self.source.homework, work.member_id, found.points / most)
            Return.objects.filter(id=row.id).update(seen=work.stamp)
            yield

    def _is_settled(self, row: Return) -> bool:
        """No teacher has released another mark meanwhile."""
        return Return.objects.filter(id=row.id, mark=row.mark_id).exists()
