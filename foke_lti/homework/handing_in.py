"""A student's draft, and the frozen copies that are made of it."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from foke_lti.courses.models import Member
from foke_lti.homework.deadlines import position_of
from foke_lti.homework.feedback import owe_feedback
from foke_lti.homework.models import Appeal, Attachment, Homework, Submission
from foke_lti.learning.tracing import trace_member

DAILY_CHECKS, DAILY_HAND_INS = 100, 20

File = tuple[str, bytes]


class Refused(Exception):
    """Its str() is a sentence for the student."""


def take_turn(member: Member) -> None:
    """Until the transaction ends, nothing else of this member's is handed in."""
    Member.objects.filter(id=member.id).update(user_id=F("user_id"))


def save_draft(
    homework: Homework,
    member: Member,
    text: str,
    self_assessment: Mapping[str, Any],
    *,
    page: str = "",
    revision: int | None = None,
) -> bool:
    """False if another page has saved it since the `revision` from which this one began."""
    draft = homework.drafts.get_or_create(member=member)[0]
    rows = homework.drafts.filter(id=draft.id)
    if revision is not None:
        rows = rows.filter(Q(page=page) | Q(revision=revision) | Q(text__in=[text, ""]))
    saved = {"text": text, "self_assessment": self_assessment, "saved_at": timezone.now()}
    count = F("revision") + Case(When(text=text, then=0), default=1)
    return bool(rows.update(**saved, page=page, revision=count))


@transaction.atomic
def hand_in(
    homework: Homework,
    member: Member,
    text: str,
    attached: Sequence[File] = (),
    self_assessment: Mapping[str, Any] | None = None,
    *,
    only_for_feedback: bool = False,
) -> Submission:
    """Raises Refused. The same work again is the same submission, and uses no attempt."""
    take_turn(member)
    own = homework.submissions.filter(member=member)
    last = (own if only_for_feedback else own.filter(current=True)).first()
    if last and last.digest == fingerprint(text, attached):
        if homework.tests and not (last.tested and last.tested.state == "ran"):
            owe_feedback(own.filter(id=last.id))
        return last
    if refusal := position_of(homework, member).refusal:
        raise Refused(refusal)
    today = own.filter(submitted_at__gt=timezone.now() - timedelta(days=1))
    if not only_for_feedback and today.filter(handed_in=True).count() >= DAILY_HAND_INS:
        raise Refused(
            _("You have handed this in {count} times in a day, which is the most.").format(
                count=DAILY_HAND_INS
            )
        )
    if only_for_feedback and today.filter(handed_in=False).count() >= DAILY_CHECKS:
        raise Refused(
            _("You have had feedback {count} times today. You can still hand in.").format(
                count=DAILY_CHECKS
            )
        )
    submission = freeze(
        homework,
        member,
        text,
        attached,
        handed_in=not only_for_feedback,
        self_assessment=self_assessment or {},
    )
    if submission.handed_in:
        member.completions.update_or_create(link=homework.link, defaults={"share": 1})
        trace_member.owe(member.id)
    return submission


@transaction.atomic
def freeze(
    homework: Homework,
    member: Member,
    text: str,
    attached: Sequence[File],
    *,
    handed_in: bool,
    **fields: Any,
) -> Submission:
    take_turn(member)
    if handed_in:
        replaced = homework.submissions.filter(member=member, current=True)
        appeals = Appeal.objects.filter(submission__in=replaced, answered_at=None)
        with translation.override(member.language):
            reply = _("You handed in a new version, which is marked afresh.")
        appeals.update(reply=reply, answered_at=timezone.now())
        replaced.update(current=False)
    submission = homework.submissions.create(
        member=member,
        text=text,
        unread=bool(attached),
        digest=fingerprint(text, attached),
        handed_in=handed_in,
        current=handed_in,
        **fields,
    )
    Attachment.objects.bulk_create(
        Attachment(submission=submission, name=name, data=data) for name, data in attached
    )
    # No student is waiting for what was pulled from the LMS.
    owe_feedback(homework.submissions.filter(id=submission.id), in_bulk=bool(submission.lms_stamp))
    return submission


def fingerprint(text: str, attached: Sequence[File]) -> str:
    """The SHA-256 of the typed text, or of the one file, so that a student can check it."""
    return hashlib.sha256(text.encode() + b"".join(data for _name, data in attached)).hexdigest()
