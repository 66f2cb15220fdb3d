"""Deleting everything about people."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from foke_core.content.results import Person
from foke_lti.courses.models import Course, Member, Visit
from foke_lti.homework.models import Homework
from foke_lti.homework.suggestions import suggest
from foke_lti.integration.models import Erased, Upload
from foke_lti.integration.uploads.intake import advance_upload, take_turn
from foke_lti.integration.uploads.outlines import Outline
from foke_lti.integration.uploads.students import match_people
from foke_lti.learning.checkups import check_course
from foke_lti.learning.models import Checkup
from foke_lti.lms.models import Context, Institution
from foke_lti.privacy.graph import counts_of, held, path_to, personal_models
from foke_lti.privacy.models import Event
from foke_lti.privacy.people import REFERENCE_LENGTH, Account, members_in, references_in

UPLOAD_ERASED = (
    "An administrator erased someone whose results this file may hold, so FOKE deleted it. "
    "Upload it again without that person."
)


def erase(institution: Institution, accounts: Sequence[Account], note: str = "") -> None:
    members = members_in(accounts)
    with transaction.atomic():
        uploads = uploads_naming(institution, members)
        _take_turns([member.course for member in members] + [each.course for each in uploads])
        facts = [*counts_of(members), ("Uploaded files", len(uploads))]
        for account in accounts:
            Erased.objects.get_or_create(registration=account.registration, digest=account.digest)
        withdraw_uploads(Upload.objects.filter(id__in=[each.id for each in uploads]), UPLOAD_ERASED)
        for model in personal_models():
            if not path_to(model, Member):
                held(model, members).delete()
        remove(members)
        institution.events.create(
            kind=Event.Kind.ERASURE, references=references_in(accounts), note=note, facts=facts
        )
    # At once, though a worker would also do it.
    for upload in uploads:
        advance_upload.run(upload.id)


@transaction.atomic
def remove(members: Sequence[Member]) -> None:
    """Take them and their work out of their courses. Nothing stops the LMS from listing them."""
    courses = {member.course for member in members}
    _take_turns(courses)
    marked = Homework.objects.filter(submissions__member__in=members)
    suggest.owe(*marked.values_list("pk", flat=True))
    for model in personal_models():
        if not path_to(model, Member) and path_to(model, Context):
            held(model, members).delete()
    Member.objects.filter(id__in=[member.id for member in members]).delete()
    # A line that waits for a teacher's next page may name them, and a review may quote an answer.
    Visit.objects.filter(member__course__in=courses).exclude(notice="").update(notice="")
    reviews = Checkup.objects.filter(course__in=courses).exclude(doubts=[])
    check_course.owe(*reviews.values_list("course", flat=True))
    reviews.update(doubts=[])


def _take_turns(courses: Iterable[Course]) -> None:
    """So that no import is halfway through their rows."""
    for course in sorted(set(courses), key=lambda each: each.id):
        take_turn(course)


def waiting_uploads(institution: Institution) -> QuerySet[Upload]:
    """The only ones whose file FOKE still has."""
    own = Upload.objects.filter(course__context__registration__institution=institution)
    return own.exclude(file="")


def withdraw_uploads(uploads: QuerySet[Upload], why: str) -> None:
    """The uploads' own job deletes the file of one that is broken."""
    advance_upload.owe(*uploads.values_list("id", flat=True))
    unfinished = uploads.exclude(state=Upload.State.ADDED)
    unfinished.update(state=Upload.State.BROKEN, problem=why, outlines=[], preview={})


def uploads_naming(institution: Institution, members: Sequence[Member]) -> list[Upload]:
    courses, ids = {m.course_id for m in members}, {m.id for m in members}
    addresses = {member.email.casefold() for member in members} - {""}

    def names_them(upload: Upload) -> bool:
        outlines = map(Outline.model_validate, upload.outlines)
        people: list[Person] = [person for outline in outlines for person in outline.people]
        if any(addresses & {one.email.casefold(), one.login.casefold()} for one in people):
            return True
        if upload.course_id not in courses:
            return False
        # Nobody knows yet what an unread file holds, and a backup lists users without results.
        if upload.state == Upload.State.READING or upload.name.lower().endswith(".mbz"):
            return True
        found = match_people(upload.course, people).values()
        return any((one := each.member or each.suggestion) and one.id in ids for each in found)

    rows = waiting_uploads(institution).select_related("course__context").defer("preview")
    return [upload for upload in rows if names_them(upload)]


@transaction.atomic
def readmit(institution: Institution, erasures: QuerySet[Erased], by: str) -> None:
    """Let rosters, connectors and uploads bring these accounts in again."""
    for erased in erasures.filter(registration__institution=institution):
        institution.events.create(
            kind=Event.Kind.READMISSION,
            references=erased.digest[:REFERENCE_LENGTH],
            facts=[("Asked for by", by)],
        )
        erased.delete()
