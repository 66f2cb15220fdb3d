"""Tagging questions with concepts: at once by the encoder, then again as the LLM reads them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet

from foke_core.annotation.reading_order import reading_order
from foke_core.annotation.values import Analysis, QuestionText, Tagging
from foke_core.content.richtext import plain_text
from foke_core.forest import values
from foke_lti.courses import llm
from foke_lti.courses.ai import may_ask
from foke_lti.courses.map import store
from foke_lti.courses.models import Course, Insight, Question, Tag
from foke_lti.courses.review.insights import save_insights
from foke_lti.courses.signals import course_changed
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.jobs.owed import Later, job

LLM_BATCH = 8
RETAG_SHARE = 0.05  # of the bank, read by the LLM between one tagging and the next
QUIET_SECONDS = 30  # vectors are trained again when the tags have stood still for so long
BUDGET_SECONDS = 3600  # between looks at a budget that is spent


def question_texts(questions: Iterable[Question]) -> list[QuestionText]:
    return [
        QuestionText(
            id=str(question.id),
            text=question.content.stem or question.name,
            choices=question.content.choices,
            answer=question.content.solution,
            solution=plain_text(question.content.feedback),
            category="".join(question.content.category[-1:]),
        )
        for question in questions
    ]


def analyses_of(questions: Iterable[Question]) -> dict[str, Analysis]:
    return {str(q.id): Analysis.model_validate(q.analysis) for q in questions if q.analysis}


@dataclass
class _Inputs:
    rows: list[Question]
    texts: list[QuestionText]
    concepts: list[values.Concept]
    examples: dict[str, list[str]]  # only what a teacher chose, never what they accepted unseen
    analyses: dict[str, Analysis]


def _inputs(course: Course) -> _Inputs:
    rows = list(course.questions.select_related("version").order_by("id"))
    fields = ("name", "definition", "sources", "resources")
    concepts = [
        values.Concept(id=row.pop("key"), parent=row.pop("parent__key"), **row)
        for row in course.concepts.values("key", "parent__key", *fields)
    ]
    examples = defaultdict(list)
    chosen = Tag.objects.filter(question__course=course, question__confirmed=True)
    for question_id, key in chosen.values_list("question", "concept__key"):
        examples[str(question_id)].append(key)
    return _Inputs(rows, question_texts(rows), concepts, examples, analyses_of(rows))


@job("slow")
def tag_course(course_id: int) -> None:
    from foke_core.annotation.tagger import tag_questions

    if not (course := Course.objects.filter(id=course_id).first()):
        return
    given = _inputs(course)
    taggings = tag_questions(
        given.texts,
        given.concepts,
        [lesson.document for lesson in course.lessons.all()],
        CourseEncoder(course),
        examples=given.examples,
        analyses=given.analyses,
    )
    _save_tags(course, given.rows, taggings)
    first_time = not Insight.objects.filter(question__course=course).exists()
    study_course.owe(course.id, after=0 if first_time else QUIET_SECONDS)
    if may_ask(course):
        # What another model or prompt said stays in use until the question has been read again.
        outdated = course.questions.filter(analysed=True).exclude(analysed_by=llm.reader())
        outdated.update(analysed=False)
        # Owing it again would cut short its wait for an LLM that is down, or for a new budget.
        owed = analyse_course.owed(course.id).first()
        waiting = owed and (owed.error or not llm.budget_of(course).left)
        if not waiting and unanalysed(course).exists():
            analyse_course.owe(course.id)


@transaction.atomic
def _save_tags(course: Course, questions: list[Question], taggings: list[Tagging]) -> None:
    # Read again, under the lock: a teacher may have been at work while the model was.
    store.lock(course)
    proposed = course.questions.filter(confirmed=False, accepted=False)
    scored = {id: rest for id, *rest in proposed.values_list("id", "confidence", "candidates")}
    concept_ids = dict(course.concepts.values_list("key", "id"))
    stored = defaultdict(list)
    for question_id, *tag in Tag.objects.filter(question__in=proposed).values_list(
        "question", "concept", "source"
    ):
        stored[question_id].append(tuple(tag))

    replaced, tags, rescored = [], [], []
    for question, tagging in zip(questions, taggings, strict=True):
        if question.id not in scored:
            continue
        source = Tag.Source.LLM if tagging.llm_counted else Tag.Source.ENCODER
        wanted = [(concept_ids[key], source) for key in tagging.tags if key in concept_ids]
        if wanted != stored[question.id]:
            replaced.append(question.id)
            tags += [Tag(question=question, concept_id=id, source=source) for id, _ in wanted]
        question.confidence, question.candidates = round(tagging.confidence, 2), tagging.concepts
        if scored[question.id] != [question.confidence, question.candidates]:
            rescored.append(question)
    Tag.objects.filter(question__in=replaced).delete()
    Tag.objects.bulk_create(tags, batch_size=1000)
    # An upsert, since `bulk_update` takes seconds for a few thousand rows.
    Question.objects.bulk_create(
        rescored,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["confidence", "candidates"],
        batch_size=500,
    )
    if replaced:
        course_changed.send(Course, course=course)


@job("slow")
def study_course(course_id: int) -> None:
    """Train the questions' vectors, find the like ones, and pair solution steps with concepts."""
    if course := Course.objects.filter(id=course_id).first():
        given = _inputs(course)
        if given.rows and given.concepts:
            save_insights(course, given.texts, given.concepts, given.examples, given.analyses)


def unanalysed(course: Course) -> QuerySet[Question]:
    return course.questions.filter(is_activity=False, analysed=False)


def _to_read(course: Course) -> list[str]:
    """The ids of the unanalysed questions, those that have failed most often last."""
    # An unusable reply does nothing for the model's trial.
    useful = course.questions.exclude(analysed=True, analysis__isnull=True)
    fields = ("id", "confidence", "confirmed", "accepted", "analysed", "llm_failures")
    listed = useful.filter(is_activity=False).order_by("id").values_list(*fields, named=True)
    rows = {str(row.id): row for row in listed}
    order = reading_order(
        # Stored confidences are rounded, and 1 stands for a confirmed tag.
        {id: 1 if row.confirmed else min(row.confidence or 0, 0.99) for id, row in rows.items()},
        read={id for id, row in rows.items() if row.analysed},
        settled={id for id, row in rows.items() if row.confirmed or row.accepted},
    )
    return sorted(order, key=lambda id: rows[id].llm_failures)


@job("llm")
def analyse_course(course_id: int) -> None:
    """One batch at a time, so courses take turns and nothing is redone."""
    course = Course.objects.filter(id=course_id).first()
    if course is None or not may_ask(course):
        return
    waiting = unanalysed(course).select_related("version")
    # After a failure a batch is smaller and has other questions, in case either was the cause.
    failures = sum(analyse_course.owed(course_id).values_list("failures", flat=True))
    size = max(1, LLM_BATCH >> failures)
    left = llm.budget_of(course).left
    # With nothing to spend, only the cache can answer, and it is asked about them all.
    batch = list(waiting.filter(id__in=_to_read(course)[: min(size, left)]) if left else waiting)
    try:
        found = llm.analyses(course, question_texts(batch), ask=left > 0)
    except Exception:
        waiting.filter(id__in=[row.id for row in batch]).update(llm_failures=F("llm_failures") + 1)
        raise
    for row in batch:
        if str(row.id) in found:
            Question.objects.filter(id=row.id, version=row.version).update(
                analysed=True, analysed_by=llm.reader(), analysis=found[str(row.id)]
            )

    remaining = waiting.count()
    step = max(1, round(RETAG_SHARE * course.questions.count()))
    stopping = not remaining or not llm.budget_of(course).left
    if found and (stopping or remaining // step != (remaining + len(found)) // step):
        tag_course.owe(course.id)
    if remaining:
        raise Later(0 if left else BUDGET_SECONDS)
