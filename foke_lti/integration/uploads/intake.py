"""An upload's steps. Each is claimed by a conditional update, so a second click does nothing."""

from zoneinfo import ZoneInfo

from django.core.files import File
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from foke_core.content.errors import BadFile
from foke_core.formats.contents import Contents
from foke_core.formats.reading import check_size, read_file
from foke_lti.courses.bank import save_questions
from foke_lti.courses.images import save_images
from foke_lti.courses.material import save_lessons
from foke_lti.courses.models import Course
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads.edits import keeping_edits
from foke_lti.integration.uploads.outlines import dump_outlines
from foke_lti.integration.uploads.preview import preview_of
from foke_lti.integration.uploads.recording import record_reports
from foke_lti.integration.uploads.rubrics import save_rubrics
from foke_lti.jobs.owed import job

State = Upload.State
MOST_TRIES = 3


def receive(course: Course, file: File) -> Upload:
    upload = Upload(course=course, name=file.name or _("Unnamed file"))
    try:
        check_size(file.size)
    except BadFile as error:
        upload.state, upload.problem = State.BROKEN, str(error)
    else:
        upload.file.save("upload", file, save=False)
    with transaction.atomic():
        upload.save()
        advance_upload.owe(upload.id)
    return upload


@transaction.atomic
def add(uploads: QuerySet[Upload]) -> None:
    """Add the lessons, questions and rubrics of those that are ready."""
    ready = uploads.filter(state=State.READY)
    ids = list(ready.values_list("id", flat=True))
    ready.filter(id__in=ids).update(state=State.ADDING)
    advance_upload.owe(*ids)


@transaction.atomic
def add_results(upload: Upload, *, hidden: bool, time_zone: str) -> None:
    if _move(upload, State.MATCHING, State.RECORDING, hidden=hidden, time_zone=time_zone):
        advance_upload.owe(upload.id)


def discard(uploads: QuerySet[Upload]) -> None:
    """Forget uploads. What they have already added stays in the course."""
    idle = uploads.exclude(state__in=[State.ADDING, State.RECORDING])
    for upload in idle.only("course", "file"):
        if idle.filter(id=upload.id).delete()[0]:
            upload.file.delete(save=False)


@job("slow")
def advance_upload(upload_id: int) -> None:
    upload = Upload.objects.select_related("course").filter(id=upload_id).first()
    if upload is None:
        return
    if upload.state in Upload.BUSY:
        try:
            with translation.override(upload.course.language):
                _STEPS[upload.state](upload, _read(upload))
        except BadFile as error:
            _move(upload, upload.state, State.BROKEN, problem=str(error))
    arrived = Upload.objects.filter(id=upload_id, state__in=[State.ADDED, State.BROKEN])
    if arrived.exists():
        upload.file.delete(save=False)
        arrived.update(file="", outlines=[])


def _read(upload: Upload) -> Contents:
    try:
        with upload.file.open("rb") as file:
            data = file.read()
    except FileNotFoundError:
        raise BadFile(_("FOKE no longer has this file. Upload it again.")) from None
    # Counted beforehand, since a worker that runs out of memory reports nothing. Storage that
    # is down is not the file's fault, and costs it no try.
    counted = Upload.objects.filter(id=upload.id, tries__lt=MOST_TRIES).update(tries=F("tries") + 1)
    if not counted:
        raise BadFile(_("It stopped FOKE each time. Try smaller files, or tell whoever runs FOKE."))
    return read_file(upload.name, data)


def _show(upload: Upload, contents: Contents) -> None:
    only_results = contents.reports and not (
        contents.documents or contents.questions or contents.rubrics
    )
    _move(
        upload,
        State.READING,
        State.MATCHING if only_results else State.READY,
        preview=preview_of(upload.course, contents),
        outlines=dump_outlines(contents.reports),
    )


@transaction.atomic
def _add(upload: Upload, contents: Contents) -> None:
    if _move(upload, State.ADDING, State.MATCHING if contents.reports else State.ADDED):
        take_turn(upload.course)
        save_images(upload.course, contents.images)
        save_lessons(upload.course, contents.documents)
        save_questions(upload.course, keeping_edits(upload.course, contents.questions))
        save_rubrics(upload.course, contents.rubrics)


@transaction.atomic
def _record(upload: Upload, contents: Contents) -> None:
    take_turn(upload.course)
    zone = ZoneInfo(upload.time_zone or "UTC")
    outcome = record_reports(upload.course, contents.reports, hidden=upload.hidden, zone=zone)
    _move(upload, State.RECORDING, State.ADDED, outcome=dict(+outcome))


def take_turn(course: Course) -> None:
    """Two workers must not add to one course at once. SQLite has one writer in any case."""
    Course.objects.select_for_update(no_key=True).get(id=course.id)


def _move(upload: Upload, before: str, after: str, **values: object) -> bool:
    row = Upload.objects.filter(id=upload.id, state=before)
    return bool(row.update(state=after, tries=0, **values))


_STEPS = {State.READING.value: _show, State.ADDING.value: _add, State.RECORDING.value: _record}
