"""Material drafted for concepts that lack it. Students see none until a teacher approves it."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext, override

from foke_core.content.question import Answer, Part, Question
from foke_core.content.richtext import plain_text
from foke_core.content.variants import variant
from foke_core.formats.markup import from_markdown
from foke_lti.courses import bank
from foke_lti.courses.ai import Purpose, chat_for, may_ask
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Concept, Course
from foke_lti.courses.review.decisions import choose_tags
from foke_lti.jobs.owed import job
from foke_lti.learning.outline import visible_concepts
from foke_lti.tutor.models import Draft
from foke_lti.tutor.tutors import places_of

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from foke_core.tutoring.drafts import Drafted

logger = logging.getLogger(__name__)

Kind = Draft.Kind


def drafts_of(course: Course) -> QuerySet[Draft]:
    return Draft.objects.filter(concept__course=course, concept__removed=False)


def draftable(course: Course) -> QuerySet[Concept]:
    """A concept with parts is only a heading."""
    parents = course.concepts.exclude(parent=None).values("parent")
    return course.concepts.filter(lesson__isnull=False).exclude(id__in=parents)


def gaps_of(course: Course) -> list[tuple[Concept, list[Draft.Kind]]]:
    """What each concept lacks, and has no draft of."""
    drafted = set(drafts_of(course).values_list("concept", "kind"))
    concepts = draftable(course).annotate(tagged=Count("tags"))
    gaps: list[tuple[Concept, list[Draft.Kind]]] = []
    for concept in concepts.order_by("position", "id"):
        has = {
            Kind.SUMMARY: concept.definition,
            Kind.EXAMPLE: any(one["kind"] == "example" for one in concept.resources),
            Kind.QUESTION: concept.tagged,
        }
        lacks = [kind for kind in Kind if not has[kind] and (concept.id, kind) not in drafted]
        if lacks:
            gaps.append((concept, lacks))
    return gaps


@transaction.atomic
def request_drafts(wanted: Iterable[tuple[Concept, str]]) -> None:
    rows = [concept.drafts.get_or_create(kind=kind)[0] for concept, kind in wanted]
    writer = draft_with_llm if rows and may_ask(rows[0].concept.course) else draft_plainly
    writer.owe(*(row.id for row in rows if not row.text))


def being_written(ids: Iterable[int]) -> set[int]:
    ids = list(ids)
    owed = draft_plainly.owed(*ids) | draft_with_llm.owed(*ids)
    return set(owed.values_list("subject", flat=True))


@job("slow")
def draft_plainly(draft_id: int) -> None:
    _fill(draft_id, None)


@job("llm")
def draft_with_llm(draft_id: int) -> None:
    if not (course := Course.objects.filter(concepts__drafts=draft_id).first()):
        return
    try:
        _fill(draft_id, chat_for(Purpose.DRAFTS, course))
    except Exception as fault:  # Each provider has errors of its own.
        logger.warning("The LLM did not reply, so the draft comes from the lesson: %r", fault)
        _fill(draft_id, None)


def _fill(draft_id: int, chat: "BaseChatModel | None") -> None:
    waiting = Draft.objects.filter(id=draft_id, text="")
    if draft := waiting.select_related("concept__course").first():
        with override(draft.concept.course.language):
            made = _drafted(draft.concept, draft.kind, chat)
        waiting.update(text=made.text, choices=made.choices, origin=made.origin)


def _drafted(concept: Concept, kind: str, chat: "BaseChatModel | None") -> "Drafted":
    from foke_core.tutoring import drafts

    course = concept.course
    lessons = course.lessons.filter(name__in=[source["lesson"] for source in concept.sources])
    # A closed lesson may hold solutions, so it is used only for a concept that has no other.
    text = "\n".join(
        section.text
        for lesson in lessons.filter(is_open=True) or lessons.filter(id=concept.lesson_id or 0)
        for number, section in enumerate(lesson.document.sections)
        if (lesson.name, number) in places_of(concept)
    )
    if kind == Kind.SUMMARY:
        return drafts.draft_summary(concept.name, text, chat)
    if kind == Kind.QUESTION:
        others = visible_concepts(course).exclude(id=concept.id).exclude(parent=None)
        nearest = sorted(others, key=lambda one: abs(one.position - concept.position))
        return drafts.draft_question(concept.name, text, [one.name for one in nearest[:12]], chat)
    questions = (
        bank.open_to_practise(course).filter(tags__concept=concept).select_related("version")
    )
    solved = (variant(row.content, 0) for row in questions if row.content.feedback)
    pair = next(((one.stem, plain_text(one.feedback)) for one in solved if not one.choices), None)
    return drafts.draft_example(concept.name, text, pair, chat)


@transaction.atomic
def approve(draft: Draft) -> None:
    """A question joins the bank, open and tagged. The rest appears with the concept's reading."""
    if draft.kind != Kind.QUESTION:
        draft.approved = True
        draft.save()
        return
    concept, course = draft.concept, draft.concept.course
    answers = [
        Answer(text=from_markdown(choice), credit=float(number == 0))
        for number, choice in enumerate(draft.choices)
    ]
    content = Question(
        key=f"drafted-{digest(concept.key + draft.text)[:16]}",
        name=gettext("{concept} (drafted)").format(concept=concept.name),
        type="single-choice",
        text=from_markdown(draft.text),
        parts=[Part(kind="one", answers=answers, shuffle=True)],
    )
    [question] = bank.save_questions(course, [content]).values()
    choose_tags(question, [concept.id])
    bank.open_questions(course, course.questions.filter(id=question.id), is_open=True)
    draft.delete()
