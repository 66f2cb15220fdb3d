"""Turns a member's mastery into their next steps and completion. It runs in workers."""

from dataclasses import replace
from datetime import datetime
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foke_core.planning.completion import left_to_do, share_done
from foke_core.planning.path import plan
from foke_core.planning.standing import READ_AGAIN_AFTER
from foke_core.planning.values import Goal, Situation, Topic
from foke_core.tracing.mastery import Level
from foke_lti.courses.models import Member
from foke_lti.learning import placement
from foke_lti.learning.activities import activities_for
from foke_lti.learning.completion import (
    has_graded_work,
    report_completion,
    update_completion,
)
from foke_lti.learning.foresight import Foresight
from foke_lti.learning.models import Path, Profile, Reading, ReadingFeedback
from foke_lti.learning.pacing import local_now
from foke_lti.learning.record import Record
from foke_lti.learning.sequencing import rank_readings
from foke_lti.learning.set_work import set_work
from foke_lti.learning.similar import helped_alike
from foke_lti.learning.steps import choices_of
from foke_lti.learning.syllabus import Syllabus, syllabus_of
from foke_lti.prepared import Prepared, upsert

_PLANNED = ["steps", "done", "planned_at", "chances", "foreseen_at", "placement"]


def replan(member: Member, record: Record) -> None:
    now, course, rows = local_now(member), member.course, record.rows
    syllabus = syllabus_of(course, now.date())
    check = placement.progress(member, syllabus, rows)
    done = share_done(syllabus.all_questions.values(), record.answered)
    update_completion(member, rows, path=done, check=check.share)
    path = _last_planned.first(member.id) or Path(member=member)
    path.placement = placement.place(member, syllabus, check, path.placement)

    said, known = _verdicts(member.id), set(path.placement.get("known", ()))
    topics = _topics(member, syllabus, record, dict(said), known)
    strong = [id for id, state in record.masteries.items() if state.level == Level.STRONG]
    names = {topic.id: topic.name for topic in topics if topic.readable}
    situation = Situation(
        now=now,
        topics=topics,
        trees=syllabus.trees,
        related=syllabus.related,
        work=set_work(member, syllabus),
        elsewhere=activities_for(member, rows),
        goal=_goal(member, syllabus),
        ranked=rank_readings(member, names, said, strong),
        peers=helped_alike(member),
        choices=choices_of(member),
    )
    steps = plan(situation, Foresight(member, record, path, syllabus))
    path.pk, path.steps, path.done, path.planned_at = None, list(map(vars, steps)), done, now
    if member.counts and has_graded_work(course):
        with transaction.atomic():
            upsert([path], unique=["member"], update=_PLANNED)
            report_completion.owe(member.id, in_bulk=True)
    else:
        upsert([path], unique=["member"], update=_PLANNED)
    placement.keep_calibrated(course)


def _topics(
    member: Member, syllabus: Syllabus, record: Record, verdicts: dict[int, str], placed: set[int]
) -> list[Topic]:
    read_at, long_ago = dict(_readings(member.id)), timezone.now() - READ_AGAIN_AFTER
    for id in {*record.by_concept, *record.masteries, *read_at, *verdicts, *placed, *record.topics}:
        known, facts = record.topics.get(id), (read_at.get(id), verdicts.get(id, ""), id in placed)
        if id not in syllabus.topics or (
            known and (known.read_at, known.verdict, known.placed) == facts
        ):
            continue
        questions = syllabus.all_questions.get(id, set())
        record.topics[id] = replace(
            syllabus.topics[id],
            askable=len(questions - record.resting),
            to_finish=left_to_do(questions, record.answered),
            read_at=read_at.get(id),
            read_long_ago=id in read_at and read_at[id] < long_ago,
            verdict=verdicts.get(id, ""),
            tries=record.by_concept.get(id, ()),
            mastery=record.masteries.get(id),
            placed=id in placed,
        )
    return list((syllabus.topics | record.topics).values())


def _goal(member: Member, syllabus: Syllabus) -> Goal | None:
    if not (profile := Profile.of(member)).goal:
        return None
    chosen = set(profile.topic_ids())
    within = frozenset(id for each in chosen for id in syllabus.within.get(each, ()))
    # A goal whose topics are all held back is not a goal for the whole course.
    return (
        Goal(cast(Any, profile.goal), within, profile.goal_date) if within or not chosen else None
    )


@Prepared
def _last_planned(member_id: int) -> QuerySet[Path]:
    return Path.objects.filter(member=member_id).defer("steps")


@Prepared
def _readings(member_id: int) -> "QuerySet[Reading, tuple[int, datetime]]":
    return Reading.objects.filter(member=member_id).values_list("concept", "read_at")


@Prepared
def _verdicts(member_id: int) -> "QuerySet[ReadingFeedback, tuple[int, str]]":
    return ReadingFeedback.objects.filter(member=member_id).values_list("concept", "verdict")
