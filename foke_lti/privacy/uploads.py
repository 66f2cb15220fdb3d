"""Uploaded files, which hold a whole class and so cannot be erased by the row."""

import re
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import translation

from foke_core.content.results import Person
from foke_lti.courses.models import Member
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads.intake import advance_upload
from foke_lti.integration.uploads.outlines import Outline
from foke_lti.integration.uploads.students import match_people
from foke_lti.lms.models import Institution
from foke_lti.privacy.people import unaccented

ERASED = translation.gettext_noop(
    "An administrator erased someone whose results this file may hold, so FOKE deleted it. "
    "Upload it again without that person."
)
EXPIRED = translation.gettext_noop(
    "It waited longer than your institution keeps such files. Upload it again."
)


def waiting_uploads(institution: Institution) -> QuerySet[Upload]:
    """The only ones whose file FOKE still has."""
    own = Upload.objects.filter(course__context__registration__institution=institution)
    return own.exclude(file="")


def withdraw_uploads(uploads: QuerySet[Upload], why: str) -> None:
    """The uploads' own job deletes the file of one that is broken."""
    advance_upload.owe(*uploads.values_list("id", flat=True))
    unfinished = uploads.exclude(state=Upload.State.ADDED)
    for language in set(unfinished.values_list("course__language", flat=True)):
        with translation.override(language):
            unfinished.filter(course__language=language).update(
                state=Upload.State.BROKEN, problem=translation.gettext(why), outlines=[], preview={}
            )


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
        listed = any((one := each.member or each.suggestion) and one.id in ids for each in found)
        return listed or _mentions(upload.name, members)

    rows = waiting_uploads(institution).select_related("course__context").defer("preview")
    return [upload for upload in rows if names_them(upload)]


def forget_mentions(members: Sequence[Member]) -> None:
    """An upload's row outlasts its file, with the file's name and any error that quotes a line."""
    done = Upload.objects.filter(
        course__in={member.course_id for member in members},
        state__in=[Upload.State.ADDED, Upload.State.BROKEN],
    )
    for upload in done.select_related("course"):
        if _mentions(f"{upload.name} {upload.problem} {upload.preview}", members):
            with translation.override(upload.course.language):
                problem = upload.problem and translation.gettext(ERASED)
            done.filter(id=upload.id).update(name="…", problem=problem, preview={})


def _mentions(text: str, members: Sequence[Member]) -> bool:
    """Whether it has all the words of a name or an address, as "Kim_Lee.csv" has of "Lee, Kim"."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[^\W_]+", unaccented(text)))

    found = words(text)
    return any(
        (wanted := words(said)) and wanted <= found for m in members for said in (m.name, m.email)
    )
