"""Evidence, as a function of what the LMS last said. So the order of arrival cannot matter."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import QuerySet

from foke_lti.courses.models import Course, Question
from foke_lti.homework.models import Mark
from foke_lti.integration.models import PulledWork
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.jobs.owed import job
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence
from foke_lti.lms.native import Attempt


@job("fast")
def derive_outdated(course_id: int) -> None:
    if not (course := Course.objects.filter(id=course_id).first()):
        return
    for activity in course.pulled_activities.filter(outdated=True):
        with transaction.atomic():
            take_turn(course)
            course.pulled_activities.filter(id=activity.id).update(outdated=False)
            derive(course, activity.works.all())


def derive(course: Course, works: QuerySet[PulledWork]) -> None:
    rows = list(
        works.exclude(activity__activity=None).select_related("activity__activity__question")
    )
    matched = course.pulled_questions.exclude(question=None).select_related("question")
    questions = {row.digest: row.question for row in matched.defer("asked") if row.question}
    # Where FOKE's own mark was released for the same work, that is the evidence.
    marked = set(
        Mark.objects.filter(
            submission__homework__source__activity__in={w.activity.activity_id for w in rows},
            submission__member__in={work.member_id for work in rows},
            released_at__isnull=False,
        ).values_list("submission__homework__source__activity", "submission__member")
    )
    counted = (work for work in rows if (work.activity.activity_id, work.member_id) not in marked)
    wanted = {(r.member_id, r.key): r for work in counted for r in _results(work, questions)}
    blanks = {(work.activity.activity_id, work.member_id): _blank(work) for work in rows}
    stored = Evidence.objects.filter(
        origin__in={origin for origin, _ in blanks},
        member__in={member for _, member in blanks},
        source=Evidence.Source.LMS,
        superseded=False,
    )
    withdrawn = [
        replace(blanks[origin, member], key=key)
        for origin, member, key in stored.values_list("origin", "member", "key")
        if (origin, member) in blanks and (member, key) not in wanted
    ]
    record(Evidence.Source.LMS, [*withdrawn, *wanted.values()])


def _blank(work: PulledWork) -> Result:
    activity = work.activity.activity
    assert activity
    return Result(
        member_id=work.member_id,
        question=activity.question,
        key="",
        score=None,
        answered_at=datetime.fromtimestamp(0, UTC),
        activity=activity.question.name,
        hidden=work.hidden,
        origin_id=activity.id,
    )


def _results(work: PulledWork, questions: Mapping[str, Question]) -> Iterator[Result]:
    for attempt in map(Attempt.model_validate, work.attempts if work.activity.counts else []):
        key = f"lms:{work.activity.lms_id}:{attempt.id}"
        whole = replace(_blank(work), key=key, answered_at=attempt.at)
        if attempt.total is not None:
            yield replace(whole, score=attempt.total, given=attempt.given)
        for answer in attempt.answers:
            if question := questions.get(answer.asked):
                # Padded, since keys give the order of answers that share a time.
                placed = replace(whole, key=f"{key}:{answer.place:0>12}", question=question)
                yield replace(placed, score=answer.score, given=answer.given)
