"""The concepts of a rubric's criteria, and the evidence that a released mark is.

A linked criterion is an activity question with a teacher's tags, so it follows edits of the map.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from foke_core.content.question import Question as Content
from foke_core.content.richtext import from_plain
from foke_lti.courses.bank import save_questions
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Concept, Question
from foke_lti.courses.review.decisions import choose_tags
from foke_lti.homework.models import Homework, Mark
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence
from foke_lti.learning.twins import supersede_twins


def _key(homework: Homework, criterion: str) -> str:
    return f"{homework.link.key}:{digest(criterion)[:12]}"


def _questions(homework: Homework) -> QuerySet[Question]:
    rows = Question.objects.filter(course=homework.link.course_id, is_activity=True)
    return rows.filter(key__startswith=f"{homework.link.key}:").defer("analysis")


def link_concepts(homework: Homework, concepts: Mapping[str, Sequence[int]]) -> None:
    contents = [
        Content(
            key=_key(homework, each.name),
            name=f"{homework.link.title}: {each.name}",
            type="essay",
            text=from_plain(f"{each.name}\n{each.description}"),
        )
        for each in homework.criteria
        if concepts.get(each.name)
    ]
    save_questions(homework.link.course, contents, activities=True)
    wanted = {_key(homework, name): ids for name, ids in concepts.items()}
    for question in _questions(homework):
        choose_tags(question, wanted.get(question.key, []))


def concepts_by_criterion(homework: Homework) -> dict[str, list[Concept]]:
    """Of those that are linked."""
    rows = _questions(homework).prefetch_related("tags__concept")
    tagged = {row.key: [tag.concept for tag in row.tags.all()] for row in rows}
    found = {each.name: tagged.get(_key(homework, each.name)) for each in homework.criteria}
    return {name: concepts for name, concepts in found.items() if concepts}


def concepts_of(homework: Homework) -> list[Concept]:
    linked = [each for concepts in concepts_by_criterion(homework).values() for each in concepts]
    own = Concept.objects.filter(tags__question=homework.activity_id)
    return list(dict.fromkeys(linked or own))


def record_marks(homework: Homework, marks: Sequence[Mark]) -> None:
    """Each takes the place of all its student's evidence from this homework."""
    questions = {row.key: row for row in _questions(homework).filter(tags__isnull=False)}
    wholes = {mark.submission.member_id: _whole(homework, mark) for mark in marks}
    wanted = {
        (result.member_id, result.key): result
        for mark in marks
        for result in list(_parts(homework, mark, questions)) or [wholes[mark.submission.member_id]]
    }
    stored = Evidence.objects.filter(
        member__in=wholes, key__startswith=homework.link.key, superseded=False
    )
    withdrawn = [
        replace(wholes[member], key=key, score=None)
        for member, key in stored.values_list("member", "key")
        if (member, key) not in wanted
    ]
    record(Evidence.Source.HOMEWORK, [*withdrawn, *wanted.values()])
    if homework.pulled:
        supersede_twins(Evidence.Source.LMS, wholes)


def _whole(homework: Homework, mark: Mark) -> Result:
    source = homework.pulled
    return Result(
        member_id=mark.submission.member_id,
        question=homework.activity,
        key=homework.link.key,
        score=min(1, mark.score),  # an LMS allows extra credit; evidence does not
        answered_at=mark.submission.submitted_at,
        activity=homework.link.title,
        hidden=bool(source and not source.shown),
        origin_id=source.activity_id if source else None,
    )


def _parts(homework: Homework, mark: Mark, questions: Mapping[str, Question]) -> Iterator[Result]:
    for name, points in mark.scores.items():
        if question := questions.get(_key(homework, name)):
            yield replace(
                _whole(homework, mark),
                question=question,
                key=question.key,
                score=points / mark.out_of[name],
                share=mark.out_of[name] / sum(mark.out_of.values()),
                activity=f"{homework.link.title}: {name}",
            )
