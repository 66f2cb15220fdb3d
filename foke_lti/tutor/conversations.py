"""Starting conversations, and taking a student's question."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_core.tutoring.values import LONGEST_QUESTION
from foke_lti.courses.models import Member, Visit
from foke_lti.tutor.models import Conversation, Exchange, Tutor
from foke_lti.tutor.replies import find
from foke_lti.tutor.tutors import first_tutor

SENT_AGAIN_WITHIN = timedelta(minutes=10)


def questions_left(member: Member, tutor: Tutor) -> int:
    asked = Exchange.objects.filter(
        conversation__member=member,
        conversation__tutor=tutor,
        asked_at__gt=timezone.now() - timedelta(days=1),
    )
    return max(0, tutor.daily_limit - asked.count())


@transaction.atomic
def ask(
    conversation: Conversation, question: str, *, is_goal: bool = False, after: int | None = None
) -> bool:
    """False if the student has used up the tutor's limit.

    `after` is the last exchange that their page showed, or 0. The same question since then is this
    one, sent again because its confirmation was lost.
    """
    member = conversation.member
    # Writing the row makes two questions that come at once take turns at the count.
    Member.objects.filter(id=member.id).update(user_id=member.user_id)
    same = conversation.exchanges.filter(
        question=question, is_goal=is_goal, asked_at__gt=timezone.now() - SENT_AGAIN_WITHIN
    )
    if after is not None and same.filter(id__gt=after).exists():
        return True
    if not questions_left(member, conversation.tutor):
        return False
    find.owe(conversation.exchanges.create(question=question, is_goal=is_goal).id)
    return True


def discuss(visit: Visit, key: str, title: str, feedback: str, question: str = "") -> str:
    """The address of the student's conversation about feedback that they may already read."""
    conversation, _created = visit.member.conversations.update_or_create(
        tutor=first_tutor(visit.course), key=key, defaults={"title": title, "feedback": feedback}
    )
    if (question := question.strip()) and not (
        len(question) <= LONGEST_QUESTION
        and conversation.tutor.is_open
        and ask(conversation, question, after=0)
    ):
        unsent = _("The tutor could not take your question, so here it is: {question}")
        visit.tell(unsent.format(question=question))
    return visit.url("conversation", conversation.id)
