"""Tagging questions with concepts: at once by the encoder, then again as the LLM reads them."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from foke_core.annotation.values import Analysis, QuestionText, Tagging
from foke_core.content.richtext import plain_text
from foke_core.forest import values
from foke_lti.courses.models import Concept, Course, Question, Tag
from foke_lti.courses.signals import course_changed
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.jobs.owed import Later, job

LLM_BATCH = 8


def question_texts(questions: Iterable[Question]) -> list[QuestionText]:
    return [
        QuestionText(
            id=str(question.id),
            text=question.content.stem or question.name,
            choices=question.content.choices,
            answer=question.content.solution,
            solution=plain_text(question.content.feedback),
        )
        for question in questions
    ]


@job("slow")
def tag_course(course_id: int) -> None:
    from foke_core.annotation.tagger import tag_questions

    if not (course := Course.objects.filter(id=course_id).first()):
        return
    questions = list(course.questions.select_related("version").order_by("id"))
    concepts = [
        values.Concept(
            id=concept.key,
            name=concept.name,
            parent=concept.parent.key if concept.parent else None,
            definition=concept.definition,
            sources=concept.sources,
        )
        for concept in course.concepts.select_related("parent")
    ]
    examples = defaultdict(list)
    chosen = Tag.objects.filter(question__course=course, question__confirmed=True)
    for question_id, key in chosen.values_list("question", "concept__key"):
        examples[str(question_id)].append(key)
    taggings = tag_questions(
        question_texts(questions),
        concepts,
        [lesson.document for lesson in course.lessons.all()],
        CourseEncoder(course),
        examples=examples,
        analyses={str(q.id): Analysis.model_validate(q.analysis) for q in questions if q.analysis},
    )
    _save_tags(course, questions, taggings)
    # Owing it again would cut short its wait for an LLM that is down.
    waiting = analyse_course.owed(course.id).exclude(error="").exists()
    if settings.FOKE_LLM != "off" and not waiting and unanalysed(course).exists():
        analyse_course.owe(course.id)


@transaction.atomic
def _save_tags(course: Course, questions: list[Question], taggings: list[Tagging]) -> None:
    # Read again, under a lock: a teacher may have chosen tags while the model was working.
    proposed = course.questions.filter(confirmed=False)
    open_ids = set(proposed.select_for_update().order_by("id").values_list("id", flat=True))
    concept_ids = dict(course.concepts.values_list("key", "id"))
    stored = defaultdict(list)
    for question_id, *tag in Tag.objects.filter(question__in=proposed).values_list(
        "question", "concept", "source"
    ):
        stored[question_id].append(tuple(tag))

    replaced, tags, rescored = [], [], []
    for question, tagging in zip(questions, taggings, strict=True):
        if question.id not in open_ids:
            continue
        source = Tag.Source.LLM if question.analysis else Tag.Source.ENCODER
        wanted = [(concept_ids[key], source) for key in tagging.tags if key in concept_ids]
        if wanted != stored[question.id]:
            replaced.append(question.id)
            tags += [Tag(question=question, concept_id=id, source=source) for id, _ in wanted]
        if question.confidence != (confidence := round(tagging.confidence, 2)):
            question.confidence = confidence
            rescored.append(question)
    Tag.objects.filter(question__in=replaced).delete()
    Tag.objects.bulk_create(tags, batch_size=1000)
    Question.objects.bulk_update(rescored, ["confidence"], batch_size=500)
    if replaced:
        course_changed.send(Course, course=course)


def unanalysed(course: Course) -> QuerySet[Question]:
    return course.questions.filter(is_activity=False, analysed=False)


@job("llm")
def analyse_course(course_id: int) -> None:
    """One batch at a time, most doubtful first, so courses take turns and nothing is redone."""
    from foke_core.annotation.chain import analyse
    from foke_core.language.chat import load_chat

    course = Course.objects.filter(id=course_id).first()
    if course is None or (chat := load_chat(settings.FOKE_LLM)) is None:
        return
    batch = list(unanalysed(course).select_related("version").order_by("confidence")[:LLM_BATCH])
    if not batch:
        return
    for question, analysis in zip(batch, analyse(question_texts(batch), chat), strict=True):
        Question.objects.filter(id=question.id, version=question.version).update(
            analysed=True, analysis=analysis.model_dump(mode="json") if analysis else None
        )
    tag_course.owe(course.id)
    raise Later


@transaction.atomic
def choose_tags(question: Question, concepts: QuerySet[Concept]) -> None:
    """A teacher's choice, which no rebuild undoes and from which the other tags learn."""
    Question.objects.filter(id=question.id).update(confirmed=True)
    question.tags.all().delete()
    Tag.objects.bulk_create(
        Tag(question=question, concept=concept, source=Tag.Source.TEACHER) for concept in concepts
    )
    concepts.update(kept=True)
    course_changed.send(Course, course=question.course)
    tag_course.owe(question.course_id)
