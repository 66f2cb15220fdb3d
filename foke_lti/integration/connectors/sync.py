"""The job that brings a course level with its LMS."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation

from foke_lti.integration.connectors import activities, files
from foke_lti.integration.connectors.credentials import connector_of, reader_for
from foke_lti.integration.connectors.deriving import derive_outdated
from foke_lti.integration.connectors.people import students_by_lms_id
from foke_lti.integration.connectors.pulling import follow_sources
from foke_lti.integration.connectors.questions import match_again
from foke_lti.integration.connectors.works import Store, SwitchedOff, take_feed_turn
from foke_lti.integration.members import sync_roster
from foke_lti.integration.models import Feed
from foke_lti.jobs.owed import Later, job
from foke_lti.lms.errors import LmsError, Throttled, Unavailable
from foke_lti.lms.native import Outline, Reader, Work, stamp_of

BATCH = 100  # students' works to a transaction
TURN_SECONDS = 120  # after which other jobs get the worker
RETRY_SECONDS = 60
DAY = timedelta(days=1)
IN_USE_FOR = timedelta(days=30)


@job("slow")
def sync_course(course_id: int) -> None:
    feeds = Feed.objects.filter(course=course_id, is_on=True)
    feed = feeds.select_related("course__context").first()
    if feed is None or (connector := connector_of(feed.course)) is None:
        return
    began = feed.tried_at = timezone.now()
    feeds.update(tried_at=began)
    try:
        with translation.override(feed.course.language):
            reader = reader_for(connector, feed.course)
            finished = _Sync(feed, reader).run()
    except SwitchedOff:
        return
    except LmsError as error:
        feeds.update(problem=str(error), needs_admin=not isinstance(error, Unavailable))
        if isinstance(error, Throttled):
            raise Later(error.seconds or RETRY_SECONDS) from None
        return  # the schedule tries again
    feeds.update(problem="", needs_admin=False, notes=sorted(reader.notes))
    if not finished:
        raise Later
    feeds.update(synced_at=began, turn=F("turn") + 1)
    follow_sources(feed.course)


def sync_due_courses() -> None:
    """At the connector's interval, or daily for a course that nobody has opened of late."""
    now = timezone.now()
    interval = F("course__context__registration__connector__interval")
    in_use = Q(course__launched_on__gt=now.date() - IN_USE_FOR)
    due = Feed.objects.filter(
        Q(tried_at=None) | Q(tried_at__lt=now - DAY) | in_use & Q(tried_at__lt=now - interval),
        is_on=True,
        course__context__registration__enabled=True,
        course__context__registration__connector__isnull=False,
    )
    ids = set(due.values_list("course", flat=True))
    sync_course.owe(*ids - set(sync_course.owed(*ids).values_list("subject", flat=True)))


class _Sync:
    def __init__(self, feed: Feed, reader: Reader) -> None:
        self.feed, self.course, self.reader = feed, feed.course, reader
        self.row = Feed.objects.filter(id=feed.id)
        self.students: dict[str, int] = {}

    def run(self) -> bool:
        """False if there is more to do. What it has read is kept, however it ends."""
        outline = self.reader.outline()
        self._take_outline(outline)
        derive_outdated.function(self.course.id)
        deadline = time.monotonic() + TURN_SECONDS
        try:
            # Lessons first, as questions are tagged with their concepts.
            steps = (files.pull_files(self.course, outline.files), self._pull_work())
            if any(time.monotonic() > deadline for step in steps for _ in step):
                return False
        finally:
            if self.course.pulled_activities.filter(outdated=True).exists():
                derive_outdated.owe(self.course.id)
        activities.update_links(self.course)
        doubted = self.course.pulled_activities.filter(lms_id__in=self.reader.doubted)
        activities.recheck(doubted)
        return not (self._met_new_people() or doubted)

    @transaction.atomic
    def _take_outline(self, outline: Outline) -> None:
        take_feed_turn(self.course)
        in_bulk, now = self.reader.lists_in_bulk, timezone.now()
        activities.note_activities(self.course, outline.activities, in_bulk=in_bulk)
        files.withdraw_hidden(self.course, outline.files)
        match_again(self.feed)
        self.row.update(lms_id=outline.course_id)
        if self.feed.audited_at is None or now - self.feed.audited_at > DAY:
            silent = [each.id for each in outline.activities if in_bulk or each.unwatched]
            activities.recheck(self.course.pulled_activities.filter(lms_id__in=silent))
            files.ask_again(self.course)
            self.feed.audited_at = self.feed.tried_at
            self.row.update(audited_at=self.feed.audited_at)

    def _pull_work(self) -> Iterator[None]:
        """Yields wherever stopping would lose nothing."""
        if self.course.roster_synced_at is None and self.feed.synced_at is None:
            self._read_roster()
        self.students = students_by_lms_id(self.course, self.reader)
        self._catch_up_with_newcomers()
        store = Store(self.course, self.students)
        store.take_rechecks()
        batch: list[Work] = []
        try:
            for work in self.reader.works(store.known(self.feed)):
                batch.append(work)
                if len(batch) == BATCH:
                    store.save(batch, self.reader.by_tool)
                    batch = []
                    if not self.reader.lists_in_bulk:
                        yield
        except LmsError:
            store.save(batch, self.reader.by_tool)
            raise
        store.save(batch, self.reader.by_tool)

    def _catch_up_with_newcomers(self) -> None:
        """Someone's work was listed before FOKE knew them as a student."""
        joined = {stamp_of(user) for user in self.students} & set(self.feed.strangers)
        if joined:
            self.feed.strangers = sorted(set(self.feed.strangers) - joined)
            with transaction.atomic():
                if self.reader.lists_in_bulk:
                    activities.recheck(self.course.pulled_activities.all())
                self.row.update(strangers=self.feed.strangers)

    def _met_new_people(self) -> bool:
        """Read the roster for anyone unheard of, and say if that brought a student."""
        unknown = {stamp_of(user) for user in self.reader.seen - self.students.keys()}
        if unknown <= set(self.feed.strangers):
            return False
        self.row.update(strangers=sorted({*unknown, *self.feed.strangers}))
        self._read_roster()
        return bool(students_by_lms_id(self.course, self.reader).keys() - self.students.keys())

    def _read_roster(self) -> None:
        with suppress(Unavailable):  # the roster's own schedule tries again
            sync_roster.function(self.course.id)
