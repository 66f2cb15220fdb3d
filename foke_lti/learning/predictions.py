"""A member's chance of answering given questions right. For workers only."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone

from foke_core.tracing import values
from foke_lti.courses.annotation import question_texts
from foke_lti.courses.editions import Edition, edition_of
from foke_lti.courses.models import Member, Question, Tag
from foke_lti.courses.vectors import stored_vectors
from foke_lti.learning.history import Row, concepts_by_question, rows_by
from foke_lti.learning.serving import COURSES_KEPT, serving

TRAITS_KEPT = 10_000  # about 10 kB each
# By the digest of a question's version. Parsing the questions would cost more than predicting.
_traits: dict[str, values.Traits] = {}


def chances(
    member: Member, question_ids: Collection[int], rows: list[Row] | None = None
) -> dict[int, float]:
    if not (asked := list(question_ids)):
        return {}
    rows = rows_by(member) if rows is None else rows
    found = serving(member.course_id).tracer.predict(
        answers_of(rows), asked, _described(member, rows, asked), timezone.now().timestamp()
    )
    return dict(zip(asked, found.tolist(), strict=True))


def weighed_most(member: Member, question_id: int) -> list[tuple[int, float]]:
    """The ids of the evidence that moves their chance on a question most, and by how much."""
    rows = rows_by(member)
    questions = _described(member, rows, [question_id])
    found = serving(member.course_id).tracer.explain(
        answers_of(rows), question_id, questions, timezone.now().timestamp()
    )
    return [(rows[each.answer].id, each.effect) for each in found]


def answers_of(rows: Iterable[Row]) -> list[values.Answer]:
    return [values.Answer(row.question, row.score, row.at.timestamp(), row.weight) for row in rows]


def describe(questions: QuerySet[Question]) -> dict[int, values.Question]:
    from foke_core.tracing.traits import traits_of

    digests = dict(questions.filter(is_activity=False).values_list("id", "version__digest"))
    traits = {id: _traits.get(digest) for id, digest in digests.items()}
    if unread := [id for id, known in traits.items() if known is None]:
        if len(_traits) > TRAITS_KEPT:
            _traits.clear()
            _known_questions.cache_clear()  # which hold on to them
        rows = Question.objects.filter(id__in=unread).select_related("version")
        for text in question_texts(rows):
            traits[int(text.id)] = _traits[digests[int(text.id)]] = traits_of(text)
    concepts = concepts_by_question(Tag.objects.filter(question__in=questions))
    vectors = stored_vectors(questions)
    return {
        id: values.Question(concepts.get(id, ()), vectors.get(id), traits.get(id))
        for id in concepts.keys() | digests.keys()
    }


def _described(member: Member, rows: list[Row], asked: list[int]) -> dict[int, values.Question]:
    ids = {*asked, *(row.question for row in rows)}
    known = _known_questions(member.course_id)(edition_of(member.course))
    if unknown := ids - known.keys():
        found = describe(Question.objects.filter(course=member.course_id, id__in=unknown))
        known.update({id: found.get(id, values.Question()) for id in unknown})
    return {id: known[id] for id in ids}


@lru_cache(COURSES_KEPT)
def _known_questions(_course_id: int) -> Callable[[Edition], dict[int, values.Question]]:
    """Those of the course's latest edition, filled as students come to them."""
    return lru_cache(1)(lambda _edition: {})
