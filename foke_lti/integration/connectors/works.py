"""The store of students' work, which tells a reader what FOKE already has."""

from collections.abc import Mapping

from django.db import transaction

from foke_lti.courses.models import Course
from foke_lti.integration.connectors.activities import disown
from foke_lti.integration.connectors.deriving import derive
from foke_lti.integration.connectors.questions import note_questions
from foke_lti.integration.models import Feed, PulledWork, Recheck
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.lms.native import HIDDEN, STALE, Attempt, Known, Pair, Work


class SwitchedOff(Exception):
    """The teacher has switched the feed off while it was syncing."""


def take_feed_turn(course: Course) -> None:
    take_turn(course)
    if not Feed.objects.filter(course=course, is_on=True).exists():
        raise SwitchedOff


class Store:
    def __init__(self, course: Course, students: Mapping[str, int]) -> None:
        self.course, self.students = course, students
        read = course.pulled_activities.filter(shown=True, by_tool=False, left_out=False)
        self.activities = dict(read.values_list("lms_id", "id"))
        self.rows = PulledWork.objects.filter(activity__in=self.activities.values())

    @transaction.atomic
    def take_rechecks(self) -> None:
        """As stale stamps they outlast a sync that stops halfway."""
        asked = Recheck.objects.filter(activity__course=self.course)
        taken = list(asked.values_list("id", "activity", "member"))
        everyone, read = self.students.values(), set(self.activities.values())
        pairs = {
            (activity, each)
            for activity, member in {row[1:] for row in taken if row[1] in read}
            for each in ([member] if member else everyone)
        }
        self._upsert([PulledWork(activity_id=a, member_id=m, stamp=STALE) for a, m in pairs], [])
        asked.filter(id__in=[row[0] for row in taken]).delete()

    def known(self, feed: Feed) -> Known:
        users = {member: user for user, member in self.students.items()}
        rows = self.rows.filter(member__in=users)
        fields = ("activity__lms_id", "member")
        return Known(
            activities=self.activities.keys(),
            students=self.students.keys(),
            stamps={(a, users[m]): stamp for a, m, stamp in rows.values_list(*fields, "stamp")},
            scored={(a, users[m]) for a, m in rows.exclude(attempts=[]).values_list(*fields)},
            attempts=self._attempts,
            since=feed.synced_at,
            turn=feed.turn,
            thorough=bool(feed.synced_at and feed.audited_at and feed.audited_at > feed.synced_at),
        )

    def _attempts(self, pair: Pair) -> list[Attempt]:
        row = PulledWork.objects.filter(
            activity=self.activities[pair[0]], member=self.students[pair[1]]
        )
        return [Attempt(**each) for each in row.values_list("attempts", flat=True).first() or []]

    @transaction.atomic
    def save(self, works: list[Work], by_tool: set[str]) -> None:
        take_feed_turn(self.course)
        disown(self.course, by_tool)
        rows = {
            work.pair: PulledWork(
                activity_id=self.activities[work.pair[0]],
                member_id=self.students[work.pair[1]],
                stamp=work.stamp,
                hidden=work.stamp == HIDDEN,
                attempts=[a.model_dump(mode="json", exclude_defaults=True) for a in work.attempts],
            )
            for work in works
        }.values()
        # Hidden work keeps its attempts, which spares reading them again when it is shown.
        self._upsert([row for row in rows if row.hidden], ["hidden"])
        self._upsert([row for row in rows if not row.hidden], ["hidden", "attempts"])
        asked = ((self.activities[work.pair[0]], each) for work in works for each in work.asked)
        note_questions(self.course, asked)
        derive(self.course, PulledWork.objects.filter(id__in=[row.id for row in rows]))

    def _upsert(self, rows: list[PulledWork], fields: list[str]) -> None:
        PulledWork.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["activity", "member"],
            update_fields=["stamp", *fields],
            batch_size=1000,
        )
