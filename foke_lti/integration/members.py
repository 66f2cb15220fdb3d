"""Who is in a course, from launches and from the LMS's roster."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from foke_lti.courses.models import Course, Member, Role
from foke_lti.homework.models import Homework
from foke_lti.homework.releasing import pass_on
from foke_lti.integration.erased import erased_among
from foke_lti.integration.groups import apply_groups, fetch_groups
from foke_lti.jobs.owed import job
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import outbox, roster
from foke_lti.lms.errors import LmsError, Unavailable
from foke_lti.lms.locales import language_of
from foke_lti.lms.messages import Launch, Person
from foke_lti.prepared import Prepared

FIELDS = ["name", "email", "custom", "role", "is_test", "active"]


@Prepared
def _member(context: int, user_id: str) -> QuerySet[Member]:
    return Member.objects.select_related("course").filter(course__context=context, user_id=user_id)


def note_launch(launch: Launch) -> Member:
    person, today = launch.person, timezone.now().date()
    member = _member.first(launch.context.pk, person.user_id)
    if member is None:
        course, _ = Course.objects.get_or_create(context=launch.context)
        _take(first := Member(), person, person.role)
        facts = {name: getattr(first, name) for name in FIELDS}
        member, _ = course.members.get_or_create(user_id=person.user_id, defaults=facts)
    member.course.context = launch.context
    # A teacher who switches to the student role launches as a learner, and is still staff.
    role = Role.TEACHER if member.role == Role.TEACHER else person.role
    seen_teaching = member.launched_as_teacher or person.role == Role.TEACHER
    counted = member.counts
    if _take(member, person, role) or seen_teaching != member.launched_as_teacher:
        member.launched_as_teacher = seen_teaching
        with transaction.atomic():
            member.save(update_fields=[*FIELDS, "launched_as_teacher"])
            if member.counts and not counted:
                _send_missed_marks([member])
    if member.course.launched_on != today:
        Course.objects.filter(id=member.course_id).update(launched_on=today)
    if language := language_of(launch.locale):
        _note_language(member, language, teaching=person.role == Role.TEACHER)
    return member


def _note_language(member: Member, language: str, *, teaching: bool) -> None:
    before = member.language
    if member.launch_language != language:
        member.launch_language = language
        member.save(update_fields=["launch_language"])
    if teaching and member.course.language != language:
        member.course.language = language
        member.course.save(update_fields=["language"])
    if language != before:
        # The reasons on a path are stored as text.
        trace_member.owe(member.id)


@transaction.atomic
def want_roster(course: Course) -> None:
    """Noted as tried at once, so that a class which launches together owes it only once."""
    Course.objects.filter(id=course.id).update(roster_tried_at=timezone.now())
    sync_roster.owe(course.id)


def fetching_roster(course: Course) -> bool:
    return sync_roster.owed(course.id).filter(error="").exists()


@job("slow")
def sync_roster(course_id: int) -> None:
    courses = Course.objects.filter(id=course_id)
    if not (course := courses.select_related("context__registration").first()):
        return
    # Someone who first launches while the pages load is on none of them, and has not left.
    known = set(course.members.values_list("id", flat=True))
    courses.update(roster_tried_at=timezone.now())
    try:
        with translation.override(course.language):
            people = roster.fetch(course.context)
    except LmsError as error:
        courses.update(roster_error=str(error))
        if isinstance(error, Unavailable):
            raise
        return
    groups = fetch_groups(course, people)
    with transaction.atomic():
        _apply_roster(course, people, known)
        if groups is not None:
            apply_groups(course, groups)
        courses.update(roster_synced_at=timezone.now(), roster_error="")
    outbox.release_held(course.context)


def _apply_roster(course: Course, people: list[Person], known: set[int]) -> None:
    members = {m.user_id: m for m in course.members.select_for_update(no_key=True).order_by("id")}
    # After the lock, which an erasure that is under way also holds.
    erased = erased_among(course, (person.user_id for person in people))
    new, changed = [], []
    for person in people:
        if member := members.pop(person.user_id, None):
            if _take(member, person, Role.TEACHER if member.launched_as_teacher else person.role):
                changed.append(member)
        elif person.user_id not in erased:
            new.append(member := Member(course=course, user_id=person.user_id))
            _take(member, person, person.role)
    Member.objects.bulk_create(new, ignore_conflicts=True, batch_size=500)
    Member.objects.bulk_update(changed, FIELDS, batch_size=500)
    _note_owners(course, people)
    leavers = [m.id for m in members.values() if m.id in known and m.active and not m.is_test]
    course.members.filter(id__in=leavers).update(active=False)
    _send_missed_marks([member for member in changed if member.counts])


def _note_owners(course: Course, people: list[Person]) -> None:
    """Only the roster tells a Moodle teacher from a non-editing one."""
    owners = [one.user_id for one in people if one.role == Role.TEACHER and not one.is_assistant]
    course.members.filter(user_id__in=owners).update(listed_as_owner=True, limited=False)
    others = course.members.filter(user_id__in=[one.user_id for one in people])
    others.exclude(user_id__in=owners).exclude(listed_as_owner=False).update(listed_as_owner=False)


def _send_missed_marks(members: list[Member]) -> None:
    """Someone who is back, or is now a student, may have marks from when they did not count."""
    started = Member.objects.filter(id__in=[member.id for member in members], path__isnull=False)
    trace_member.owe(*started.values_list("id", flat=True))
    for homework in Homework.objects.filter(submissions__member__in=members).distinct():
        pass_on(homework, [member.id for member in members])


def _take(member: Member, person: Person, role: str) -> bool:
    """Copy what the LMS says, keeping what it leaves out. True if anything changed."""
    before = [getattr(member, name) for name in FIELDS]
    member.name = person.name or member.name
    member.email = person.email or member.email
    member.custom = member.custom | {k: v for k, v in person.custom.items() if "user" in k}
    member.role = role
    member.is_test = member.is_test or person.is_test
    member.active = person.active
    return before != [getattr(member, name) for name in FIELDS]
