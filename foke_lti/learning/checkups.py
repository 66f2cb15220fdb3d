"""The scheduled review of a course: forecast its new answers, then learn from them.

No model learns from an answer before it has its forecast, so the forecasts are a fair test.
"""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import numpy as np
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from foke_core.tracing import trust
from foke_core.tracing.tracers import fit
from foke_core.tracing.values import Questions
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Course
from foke_lti.jobs.owed import Later, job
from foke_lti.learning.embedding import embed_class
from foke_lti.learning.history import Row, by_member, first_tries, rows_of
from foke_lti.learning.models import Checkup, Evidence, Forecast
from foke_lti.learning.predictions import answers_of, describe
from foke_lti.learning.refits import challenge, drop_unreadable, is_due
from foke_lti.learning.serving import serving

if TYPE_CHECKING:
    from foke_core.tracing.base import Tracer

WEEK = timedelta(days=7)
FEWEST_RETURNED = 10  # answers; fewer could not sway the verdict
STUDENTS_AT_ONCE = 200


def check_courses() -> None:
    courses = Course.objects.annotate(
        traced=Max("members__traced__through"), checked=Max("checkup__through", default=0)
    )
    ids = set(courses.filter(traced__gt=F("checked")).values_list("id", flat=True))
    check_course.owe(*ids - set(check_course.owed(*ids).values_list("subject", flat=True)))


@job("slow")
def check_course(course_id: int) -> None:
    if not (course := Course.objects.filter(id=course_id).first()):
        return
    if any(each.owed(course_id).filter(failures=0).exists() for each in (build_map, tag_course)):
        raise Later(10)
    checkup, _ = Checkup.objects.get_or_create(course=course)
    drop_unreadable(checkup)
    checkup.checked_at, everything = timezone.now(), Evidence.objects.filter(member__course=course)
    checkup.through = everything.aggregate(last=Max("id", default=0))["last"]
    evidence = Evidence.objects.filter(member__in=course.students(), id__lte=checkup.through)
    standing = rows_of(evidence.filter(superseded=False))
    hidden = set(evidence.filter(hidden=True).values_list("id", flat=True))
    rows = [row for row in standing if row.id not in hidden]
    questions, forecasts = describe(course.questions.all()), _forecasts(evidence)
    # Results that come in bulk are taken as they happened: the last week's follow a refit.
    older = [row for row in rows if row.at < rows[-1].at - WEEK]
    if any(row.id not in forecasts for row in older):
        _forecast(course, older, questions, forecasts)
        if is_due(checkup, len(older), by_growth=True):
            challenge(checkup, older, questions)
    _forecast(course, rows, questions, forecasts)
    checkup.match = _match(rows, forecasts)
    checkup.doubts, checkup.judged = _doubts(evidence, standing)
    if is_due(checkup, len(rows)):
        checkup.embedding = embed_class(course, rows, questions)
        challenge(checkup, rows, questions)
    checkup.save()


def _forecasts(evidence: QuerySet[Evidence]) -> dict[int, float]:
    """By evidence id. A regraded answer keeps its forecast, since a model may have seen it."""
    made = Forecast.objects.filter(evidence__in=evidence)
    found = dict(made.values_list("evidence", "chance"))
    regraded = made.filter(evidence__superseded=True).values_list(
        "evidence__member", "evidence__key", "evidence__question", "chance"
    )
    if earlier := {(member, key, question): chance for member, key, question, chance in regraded}:
        new = evidence.filter(forecast=None).values_list("id", "member", "key", "question")
        found |= {row[0]: earlier[row[1:]] for row in new if row[1:] in earlier}
    return found


def _forecast(
    course: Course, rows: list[Row], questions: Questions, forecasts: dict[int, float]
) -> None:
    waiting = [own for own in by_member(rows).values() if any(r.id not in forecasts for r in own)]
    tracer = _unacquainted(course, rows, questions, forecasts)
    for start in range(0, len(waiting), STUDENTS_AT_ONCE):
        batch = waiting[start : start + STUDENTS_AT_ONCE]
        chances = tracer.replay([answers_of(own) for own in batch], questions)
        new = {
            row.id: chance
            for own, found in zip(batch, chances, strict=True)
            for row, chance in zip(own, found.tolist(), strict=True)
            if row.id not in forecasts
        }
        Forecast.objects.bulk_create(
            [Forecast(evidence_id=id, chance=chance) for id, chance in new.items()], batch_size=5000
        )
        forecasts |= new


def _unacquainted(
    course: Course, rows: list[Row], questions: Questions, forecasts: Mapping[int, float]
) -> "Tracer":
    """The serving model, unless answers that it learned from have gone and others of their time
    have come. Those may be the same ones under new keys, as when the LMS's replace an upload."""
    if latest := course.predictors.defer("data", "eases").first():
        known = [row.id in forecasts for row in rows if row.at <= latest.fitted_at]
        if min(latest.answers - sum(known), known.count(False)) >= FEWEST_RETURNED:
            histories = by_member(row for row in rows if row.id in forecasts).values()
            return fit([answers_of(own) for own in histories], questions)
    return serving(course.id).tracer


def _match(rows: list[Row], forecasts: Mapping[int, float]) -> dict[str, Any] | None:
    """Over the week up to the latest answer, so that a holiday does not empty the page."""
    if not (unaided := [row for row in rows if not (row.hints or row.is_activity)]):
        return None
    week = [row for row in unaided if row.at >= unaided[-1].at - WEEK]
    scores, chances = np.array([(row.score, forecasts[row.id]) for row in week]).T
    dates = {"first": week[0].at.isoformat(), "last": week[-1].at.isoformat()}
    return asdict(trust.match(scores, chances)) | dates


def _doubts(evidence: QuerySet[Evidence], rows: list[Row]) -> tuple[list[dict[str, Any]], int]:
    """Results that students cannot see yet count, since that is the time to mend a key."""
    reworded = set(evidence.exclude(version=F("question__version")).values_list("id", flat=True))
    given = dict(evidence.filter(score=0).values_list("id", "given"))
    found, judged = trust.doubts(
        [
            trust.FirstTry(row.member, row.question, row.score, given.get(row.id, ""))
            for row in first_tries(row for row in rows if row.id not in reworded)
        ]
    )
    return [asdict(doubt) for doubt in found], judged
