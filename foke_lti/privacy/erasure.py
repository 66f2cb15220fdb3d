"""Deleting everything about people."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from foke_lti.courses.models import Course, Member, Visit
from foke_lti.homework.models import Homework
from foke_lti.homework.suggestions import suggest
from foke_lti.integration.models import Erased, Upload
from foke_lti.integration.uploads.intake import advance_upload, take_turn
from foke_lti.learning.checkups import check_course
from foke_lti.learning.models import Checkup
from foke_lti.lms.models import Context, Institution
from foke_lti.privacy.graph import counts_of, held, path_to, personal_models
from foke_lti.privacy.models import Event
from foke_lti.privacy.people import REFERENCE_LENGTH, Account, members_in, references_in
from foke_lti.privacy.uploads import ERASED, forget_mentions, uploads_naming, withdraw_uploads


def erase(institution: Institution, accounts: Sequence[Account], *, admin: str, note: str) -> None:
    members = members_in(accounts)
    with transaction.atomic():
        uploads = uploads_naming(institution, members)
        _take_turns([member.course for member in members] + [each.course for each in uploads])
        facts = [*counts_of(members), (gettext_noop("Uploaded files"), len(uploads))]
        for account in accounts:
            Erased.objects.get_or_create(registration=account.registration, digest=account.digest)
        withdraw_uploads(Upload.objects.filter(id__in=[each.id for each in uploads]), ERASED)
        forget_mentions(members)
        for model in personal_models():
            if not path_to(model, Member):
                held(model, members).delete()
        remove(members)
        institution.events.create(
            kind=Event.Kind.ERASURE,
            admin=admin,
            references=references_in(accounts),
            note=note,
            facts=facts,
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


@transaction.atomic
def readmit(
    institution: Institution, erasures: QuerySet[Erased], kind: Event.Kind, admin: str = ""
) -> None:
    """Let rosters, connectors and uploads bring these accounts in again."""
    for erased in erasures.filter(registration__institution=institution):
        institution.events.create(
            kind=kind, admin=admin, references=erased.digest[:REFERENCE_LENGTH]
        )
        erased.delete()
