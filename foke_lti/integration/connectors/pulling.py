"""The job that keeps a pulled homework level with its assignment in the LMS."""

import time
from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from foke_core.assessment.values import MAX_TEXT
from foke_core.content.errors import BadFile
from foke_core.content.rubric import Rubric
from foke_lti.courses.answering.essays import as_markdown
from foke_lti.courses.models import Course, Member
from foke_lti.homework import files, marking
from foke_lti.homework.assignments import new_homework, save_homework, save_rubric
from foke_lti.homework.forms.rubric import usable
from foke_lti.homework.handing_in import File, fingerprint, freeze
from foke_lti.homework.models import Homework, Return, Source
from foke_lti.homework.releasing import pass_on_all
from foke_lti.integration.connectors.credentials import connector_of, desk_for, reader_for
from foke_lti.integration.connectors.deriving import derive
from foke_lti.integration.connectors.people import students_by_lms_id
from foke_lti.integration.connectors.returning import Returner
from foke_lti.integration.models import Feed, PulledActivity, PulledWork
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.jobs.owed import Later, job
from foke_lti.lms.desk import Desk, HandIn, Task
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, LmsError, Throttled, Unavailable
from foke_lti.lms.markup import verbatim, words

FOLLOWED_FOR = timedelta(days=60)  # after its last new work or mark
TURN_SECONDS, RETRY_SECONDS = 60, 60
MOST_FILES = 5
# An extension is often given after the work came. Asking costs a call at every sync.
EXCUSED_WITHIN = timedelta(days=14)


@transaction.atomic
def start_pulling(pulled: PulledActivity, kind: str) -> Homework:
    """Its points, due date and rubric come with the first fetch."""
    assert pulled.activity
    course, question = pulled.course, pulled.activity.question
    homework = save_homework(
        new_homework(course, kind),
        title=question.name,
        prompt=as_markdown(question.content.text),
        points=10,
        early_feedback=False,
    )
    lms = dialect_of(course.context.registration).name
    Source.objects.create(homework=homework, activity=pulled.activity, lms=lms)
    sync_homework.owe(homework.pk)
    return homework


def fetch_now(source: Source) -> None:
    Source.objects.filter(pk=source.pk).update(active_at=timezone.now())
    sync_homework.owe(source.pk)


def try_again(source: Source) -> None:
    held = source.deliveries.filter(state=Return.State.HELD)
    held.update(state=Return.State.WAITING, reason="")
    fetch_now(source)


def follow_sources(course: Course) -> None:
    """After the course's own sync, which says what is hidden and which grades have changed."""
    for source in Source.objects.filter(homework__link__course=course):
        shown = course.pulled_activities.filter(activity=source.activity_id, shown=True).exists()
        if shown != source.shown:
            with transaction.atomic():
                Source.objects.filter(pk=source.pk).update(shown=shown)
                pass_on_all.owe(source.pk)
        if shown and source.active_at > timezone.now() - FOLLOWED_FOR:
            sync_homework.owe(source.pk)


def follow_marks(source: Source, members: Collection[int], **_signal: object) -> None:
    """FOKE's mark takes the place of the LMS's as evidence, and sets off for the LMS."""
    take_turn(source.homework.link.course)
    works = PulledWork.objects.filter(activity__activity=source.activity_id, member__in=members)
    derive(source.homework.link.course, works)
    if source.returns:
        fetch_now(source)


@job("slow")
def sync_homework(homework_id: int) -> None:
    row = Source.objects.filter(pk=homework_id)
    if not (source := row.first()):
        return
    deadline = time.monotonic() + TURN_SECONDS
    try:
        with translation.override(source.homework.link.course.language):
            finished = all(time.monotonic() < deadline for _step in _sync(source))
    except LmsError as error:
        row.update(problem=str(error))
        if isinstance(error, Unavailable):
            asked = error.seconds if isinstance(error, Throttled) else 0
            raise Later(asked or RETRY_SECONDS) from None
        return  # the course's next sync tries again
    if not finished:
        raise Later
    row.update(problem="", fetched_at=timezone.now())


def _sync(source: Source) -> Iterator[None]:
    """Yields wherever stopping would lose nothing."""
    homework, course = source.homework, source.homework.link.course
    connector = connector_of(course)
    if not (connector and Feed.objects.filter(course=course, is_on=True).exists()):
        raise Denied(_("The connector is switched off, so nothing is fetched or sent."))
    desk, pulled = desk_for(connector, course), PulledActivity.objects.get(activity=source.activity)
    if not (source.shown and (task := desk.tasks().get(pulled.lms_id))):
        raise Denied(_("{lms} hides this assignment, or no longer has it.").format(lms=source.lms))
    if task.refusal:
        raise Denied(_("FOKE does not fetch this work. {why}").format(why=task.refusal))
    terms = desk.terms(task)
    no_writing = _("FOKE's administrator has not let it write to the LMS.")
    barred = terms.barred if connector.writes else no_writing
    Source.objects.filter(pk=source.pk).update(barred=barred)
    homework = _take_settings(homework, task, None if source.fetched_at else terms.rubric)
    students = students_by_lms_id(course, reader_for(connector, course))
    yield from _pull(homework, desk, task, students)
    returner = Returner(source, desk, task, {member: user for user, member in students.items()})
    yield from returner.notice_edits(pulled)
    if source.returns and not barred:
        yield from returner.send()


@transaction.atomic
def _take_settings(homework: Homework, task: Task, rubric: Rubric | None) -> Homework:
    # Afresh, since its teacher may have edited it while the LMS answered.
    marking.take_turn(homework)
    homework = Homework.objects.get(pk=homework.pk)
    link, title, points = homework.link, task.title or "Assignment", task.points or homework.points
    if (link.title, link.due_at, homework.points) != (title, task.due_at, points):
        save_homework(homework, title=title, due_at=task.due_at, points=points)
    if rubric and homework.kind == Homework.Kind.ESSAY and not homework.rubric:
        save_rubric(homework, usable(rubric.criteria))
    return homework


def _pull(homework: Homework, desk: Desk, task: Task, students: dict[str, int]) -> Iterator[None]:
    current = homework.submissions.filter(current=True)
    rows = current.values_list("member", "lms_stamp", "digest", "lms_late")
    known = {row[0]: row[1:] for row in rows}
    for each in desk.hand_ins(task):
        if not (member := students.get(each.user)):
            continue
        stamp, digest, late = known.get(member, ("", "", None))
        if stamp == each.stamp:
            if late is None and each.at > timezone.now() - EXCUSED_WITHIN and each.excused():
                current.filter(member=member).update(lms_late=False)
            continue
        late = False if each.excused() else each.late
        text, attached, problem = _contents(homework.kind, each)
        facts = {"lms_stamp": each.stamp, "lms_attempt": each.attempt, "lms_late": late}
        if digest == fingerprint(text, attached) and not problem:
            current.filter(member=member).update(**facts)
        elif text or each.files:
            more = {"handed_in": True, "submitted_at": each.at, "problem": problem}
            freeze(homework, Member.objects.get(id=member), text, attached, **facts, **more)  # type: ignore[arg-type]
            Source.objects.filter(pk=homework.pk).update(active_at=timezone.now())
        yield


def _contents(kind: str, each: HandIn) -> tuple[str, list[File], str]:
    is_code = kind == Homework.Kind.CODE
    text = verbatim(each.html) if is_code else words(each.html).replace("\n", "\n\n")
    attached, problems = [], []
    if len(text) > MAX_TEXT:
        problems.append(_("Only its first {most:,} characters are here.").format(most=MAX_TEXT))
    if len(each.files) > MOST_FILES:
        problems.append(_("Only its first {most} files are here.").format(most=MOST_FILES))
    for file in each.files[:MOST_FILES]:
        try:
            files.check_file(kind, file.name, file.size)
            attached.append((file.name, file.download()))
        except Unavailable:
            raise
        except (BadFile, LmsError) as error:
            problems.append(
                _("“{name}” is only in the LMS. {why}").format(name=file.name, why=error)
            )
    return text[:MAX_TEXT], attached, " ".join(problems)
