"""The job that packs each student's mastery, trend and troubles for the pages that show them."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

import numpy as np
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from foke_core.tracing import mastery
from foke_core.tracing.mastery import Level, Observation, State
from foke_lti.courses.models import Course, Member
from foke_lti.courses.models.people import IN_CLASS
from foke_lti.jobs.owed import Later, job
from foke_lti.learning.history import observations, rows_by
from foke_lti.learning.models import Summary, Traced
from foke_lti.learning.outline import tags_of
from foke_lti.learning.serving import serving

LEVELS = list(Level)
NONE = -1
# Mastery is in percent. `before` is that of a week ago, and `idle` is in days.
CELL = np.dtype(
    [("concept", "<i8"), ("value", "i1"), ("before", "i1"), ("level", "u1"), ("idle", "u1")]
)
# The week's answers, and at its end the mean mastery and how many concepts were strong.
WEEK = np.dtype([("answers", "<i4"), ("value", "<f4"), ("strong", "<i4")])
WEEKS, SEVEN_DAYS = 8, timedelta(days=7)
LATELY = timedelta(days=14)
STUCK_MISSES, STUCK_AMONG = 3, 4
FRESH_FOR = timedelta(hours=12)  # mastery also fades without an answer
BATCH = 5  # students, after which the answers of others get the worker


def outdated(students: QuerySet[Member]) -> QuerySet[Traced]:
    fresh = Summary.objects.filter(
        member=OuterRef("member"), basis=OuterRef("basis"), made_at__gt=timezone.now() - FRESH_FOR
    )
    return Traced.objects.filter(~Exists(fresh), member__in=students)


def catch_up(course: Course) -> bool:
    """Whether a worker is about to bring the class's summaries up to date."""
    if summarise_class.owed(course.id).exists():
        return True
    if behind := outdated(course.students()).exists():
        summarise_class.owe(course.id, in_bulk=True)
    return behind


def summarise_classes() -> None:
    """So that a teacher seldom has to wait."""
    lately = Course.objects.filter(launched_on__gt=timezone.now().date() - LATELY)
    students = Member.objects.filter(IN_CLASS, course__in=lately)
    behind = outdated(students).values_list("member__course", flat=True).distinct()
    summarise_class.owe(*behind, in_bulk=True)


@job("fast")
def summarise_class(course_id: int) -> None:
    students = Course(id=course_id).students()
    batch = list(outdated(students).select_related("member__course")[: BATCH + 1])
    for traced in batch[:BATCH]:
        _summarise(traced)
    if len(batch) > BATCH:
        raise Later


@job("fast")
def summarise_member(member_id: int) -> None:
    """For a student's own page of progress."""
    for traced in outdated(Member.objects.filter(id=member_id)).select_related("member__course"):
        _summarise(traced)


def _summarise(traced: Traced) -> None:
    member, now = traced.member, timezone.now()
    rows = rows_by(member)
    answers = observations(rows, tags_of(member.course), serving(member.course_id).eases)
    weeks = [
        (count, {concept: state.at(end) for concept, state in states.items()})
        for end, count, states in _by_week(answers, now)
    ]
    before, states = weeks[-2][1], weeks[-1][1]
    cells = [
        (
            concept,
            round(100 * state.value),
            round(100 * before[concept].value) if concept in before else NONE,
            LEVELS.index(state.level),
            min(255, max(0, (now - state.last_at).days)),
        )
        for concept, state in states.items()
    ]
    # Results that are hidden from the student still show that they are at work.
    signs = [
        member.evidence.filter(superseded=False).aggregate(at=Max("answered_at"))["at"],
        member.readings.aggregate(at=Max("read_at"))["at"],
    ]
    stuck = sorted((state.value, id) for id, state in states.items() if _is_stuck(state, now))
    facts = {
        "basis": traced.basis,
        "made_at": now,
        "cells": np.array(cells, CELL).tobytes(),
        "weeks": np.array([_week(*each) for each in weeks], WEEK).tobytes(),
        "answers": len(rows),
        "active_at": max(filter(None, signs), default=None),
        "stuck_on": [id for _, id in stuck],
    }
    Summary.objects.update_or_create(member=member, defaults=facts)


def _by_week(
    answers: list[Observation], now: datetime
) -> Iterator[tuple[datetime, int, dict[int, State]]]:
    """Each week's end, its count of answers, and the states then. The last week ends now."""
    states: dict[int, State] = {}
    done = 0
    for ago in reversed(range(WEEKS)):
        end = now - ago * SEVEN_DAYS
        new = [each for each in answers[done:] if each.at <= end or not ago]
        states = states | mastery.advance(states, new, answers[:done])
        done += len(new)
        yield end, sum(each.at > end - SEVEN_DAYS for each in new), states


def _week(answers: int, states: Mapping[int, mastery.Mastery]) -> tuple[int, float, int]:
    values = [state.value for state in states.values()]
    strong = sum(state.level == Level.STRONG for state in states.values())
    return answers, sum(values) / len(values) if values else NONE, strong


def _is_stuck(state: mastery.Mastery, now: datetime) -> bool:
    latest = state.recent[-STUCK_AMONG:]
    missing = latest.count(False) >= STUCK_MISSES and not latest[-1]
    return missing and state.level == Level.WEAK and now - state.last_at < LATELY
