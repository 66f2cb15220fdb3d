"""A reply in two jobs: the passages at once, then the LLM's sentences as each passes the checks."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import override

from foke_core.tutoring.prompts import messages
from foke_core.tutoring.values import FEEDBACK, Finding, Quote, Turn
from foke_lti.courses.ai import Purpose, chat_for, may_ask
from foke_lti.courses.models import Course
from foke_lti.courses.search import index_of
from foke_lti.jobs.owed import job
from foke_lti.learning.outline import visible_concepts
from foke_lti.tutor.graded import open_work, quizzes_of
from foke_lti.tutor.models import Exchange, Tutor
from foke_lti.tutor.names import without_names
from foke_lti.tutor.prompts import build_prompt, served
from foke_lti.tutor.shared import suggest_courses
from foke_lti.tutor.tutors import lessons_of, places_of, trees_of

logger = logging.getLogger(__name__)

# For the LLM's first sentence, and then for each next one. The passages are there meanwhile.
PATIENCE = timedelta(seconds=60)

_EXCHANGES = Exchange.objects.select_related(
    "conversation__member__course", "conversation__tutor__course"
)


@job("fast")
def find(exchange_id: int) -> None:
    if not (exchange := _EXCHANGES.filter(id=exchange_id, finding__isnull=True).first()):
        return
    member, tutor = exchange.conversation.member, exchange.conversation.tutor
    courses = suggest_courses(exchange)
    if courses is None:
        with override(member.language):
            finding = _search(exchange)
    else:
        finding = Finding(outcome="courses" if courses else "no-courses")
    if tutor.help == Tutor.Help.POINT:
        finding.quotes = [quote.pointer for quote in finding.quotes]
    explain = (
        finding.may_explain and tutor.help == Tutor.Help.EXPLAIN and may_ask(member.course, member)
    )
    with transaction.atomic():
        Exchange.objects.filter(id=exchange_id).update(
            finding=finding.model_dump(),
            courses=courses or [],
            concept=concept_at(member.course, finding.quotes),
            writing_until=timezone.now() + PATIENCE if explain else None,
        )
        if explain:
            write.owe(exchange_id)


def _search(exchange: Exchange) -> Finding:
    from foke_core.tutoring.discussion import about_feedback
    from foke_core.tutoring.finding import TURNS_REMEMBERED, find_reply

    conversation, question = exchange.conversation, exchange.question
    tutor, work = conversation.tutor, open_work(conversation.member)
    before = conversation.exchanges.filter(id__lt=exchange.id, finding__isnull=False)
    rows = before.order_by("-id").values("question", "finding")[:TURNS_REMEMBERED]
    earlier = [Turn.model_validate(row) for row in rows][::-1]
    lessons = index_of(tutor.course, lessons_of(tutor))
    work += quizzes_of(tutor.course).asked(question, earlier, lessons.encoder)
    if conversation.feedback:
        return about_feedback(lessons, question, conversation.feedback, earlier, work)
    finding = find_reply(lessons, question, earlier, work)
    # Apart from the lessons, among which one paragraph on the library's hours would be lost.
    if finding.outcome != "graded" and (trees := trees_of(tutor).filter(is_catalogue=False)):
        campus = find_reply(index_of(tutor.course, trees), question, earlier, work)
        return campus if campus.coverage > finding.coverage else finding
    return finding


def concept_at(course: Course, quotes: list[Quote]) -> str:
    """The key of the narrowest concept that is taught where the first lesson is quoted."""
    for quote in quotes:
        place = quote.lesson, quote.section
        concepts = list(visible_concepts(course).filter(lesson__name=quote.lesson))
        if taught := [one for one in concepts if place in places_of(one)] or concepts[:1]:
            return taught[-1].key
    return ""


@job("llm", urgent=True)
def write(exchange_id: int) -> None:
    """Never retried: by then the student has read the passages and gone on."""
    row = Exchange.objects.filter(id=exchange_id)
    waiting = _EXCHANGES.filter(id=exchange_id, writing_until__gt=timezone.now(), prompt=None)
    try:
        if exchange := waiting.first():
            _write(exchange)
    except Exception as fault:  # Each provider has errors of its own.
        logger.warning("The LLM did not reply, so the student has the passages: %r", fault)
    row.update(writing_until=None)


def _write(exchange: Exchange) -> None:
    from foke_core.tutoring.guard import Guard
    from foke_core.tutoring.writing import checked_reply, request_for

    conversation, row = exchange.conversation, Exchange.objects.filter(id=exchange.id)
    member, finding = conversation.member, Finding.model_validate(exchange.finding)
    if (chat := chat_for(Purpose.TUTOR, member.course, member)) is None:
        return
    concepts = member.course.concepts.filter(key=exchange.concept).values_list("id", flat=True)
    prompt = build_prompt(member, "feedback" if conversation.feedback else "tutor", list(concepts))
    row.update(prompt=prompt)
    # A lesson's words are left alone: a student may be called Newton.
    material = [
        without_names(member, quote.text)[0] if quote.lesson == FEEDBACK else quote.text
        for quote in finding.quotes
    ]
    question, instructions = without_names(member, finding.subject, conversation.tutor.instructions)
    asked = messages(prompt.parts, material, request_for(question), instructions)
    claims = []
    for claim in checked_reply(chat, asked, material, Guard(open_work(member))):
        claims.append(claim.model_dump())
        row.update(claims=claims, writing_until=timezone.now() + PATIENCE)
        served(prompt)
