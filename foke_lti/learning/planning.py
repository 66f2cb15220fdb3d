"""Turns a member's mastery into their next steps and completion. It runs in workers."""

from collections import defaultdict
from dataclasses import asdict
from datetime import datetime
from typing import Any, cast

from django.db import transaction
from django.utils import timezone

from foke_core.planning.completion import left_to_do, share_done
from foke_core.planning.path import plan
from foke_core.planning.practice import USEFUL, is_askable
from foke_core.planning.standing import READ_AGAIN_AFTER, touched_at
from foke_core.planning.values import Goal, Situation, Topic
from foke_core.tracing.mastery import Mastery
from foke_lti.courses.models import Member, Related
from foke_lti.learning import placement
from foke_lti.learning.activities import activities_for
from foke_lti.learning.completion import answered_in_foke, report_completion, update_completion
from foke_lti.learning.models import Pace, Path, Profile, ReadingFeedback
from foke_lti.learning.pacing import local_now
from foke_lti.learning.predictions import chances
from foke_lti.learning.sequencing import rank_readings
from foke_lti.learning.set_work import set_work
from foke_lti.learning.similar import similar
from foke_lti.learning.steps import choices_of
from foke_lti.learning.syllabus import Syllabus, syllabus_of
from foke_lti.learning.tries import Tries, tries_of

PREDICTED = 12  # questions, on each topic that may come next


def replan(member: Member, states: dict[int, Mastery]) -> None:
    now = local_now(member)
    syllabus, answered = syllabus_of(member.course, now.date()), answered_in_foke(member)
    check = placement.progress(member, syllabus)
    with transaction.atomic():
        update_completion(member, syllabus.all_questions, answered, check.share)
    before = Path.objects.filter(member=member).values_list("placement", flat=True).first()
    placed = placement.place(member, syllabus, check, before or {})

    by_question, by_concept = tries_of(member)
    askable = {
        concept: [
            q for q in sorted(questions) if q not in by_question or is_askable(by_question[q], now)
        ]
        for concept, questions in syllabus.all_questions.items()
    }
    known = set(placed.get("known", ()))
    topics = _topics(member, syllabus, states, by_concept, askable, answered, known)
    in_hand = sorted((at, topic.id) for topic in topics if (at := touched_at(topic)))[-1:]
    predicted: dict[int, float] = {}

    def foresee(leading: list[int]) -> dict[int, float]:
        """Practice chooses by the same chances, so the topic in hand is asked about too."""
        wanted = [*leading, *(id for _, id in in_hand)]
        asked = {id: askable[id][:PREDICTED] for id in wanted if askable.get(id)}
        predicted.update(chances(member, {q for each in asked.values() for q in each}))
        return {
            id: min((predicted[question] for question in each), key=lambda p: abs(p - USEFUL))
            for id, each in asked.items()
        }

    steps = plan(_situation(member, syllabus, topics, now), foresee)
    path = {
        "steps": [asdict(step) for step in steps],
        "done": share_done(syllabus.all_questions.values(), answered),
        "planned_at": now,
        "chances": {question: round(chance, 3) for question, chance in predicted.items()},
        "placement": placed,
    }
    with transaction.atomic():
        Path.objects.update_or_create(member=member, defaults=path)
        if member.counts:
            report_completion.owe(member.id)
    placement.keep_calibrated(member.course)


def _topics(
    member: Member,
    syllabus: Syllabus,
    states: dict[int, Mastery],
    tries: Tries,
    askable: dict[int, list[int]],
    answered: set[int],
    placed: set[int],
) -> list[Topic]:
    read_at = dict(member.readings.values_list("concept", "read_at"))
    verdicts = dict(member.reading_feedback.values_list("concept", "verdict"))
    long_ago = timezone.now() - READ_AGAIN_AFTER
    return [
        Topic(
            id=id,
            name=entry.name,
            tree=entry.lineage[-1],
            needs=tuple(syllabus.needs.get(id, ())),
            readable=entry.readable,
            questions=len(syllabus.all_questions.get(id, ())),
            askable=len(askable.get(id, ())),
            to_finish=left_to_do(syllabus.all_questions.get(id, set()), answered),
            read_at=read_at.get(id),
            read_long_ago=id in read_at and read_at[id] < long_ago,
            verdict=verdicts.get(id, ""),
            tries=tries.get(id, ()),
            mastery=states.get(id),
            placed=id in placed,
            pinned=entry.paced.state == Pace.State.PINNED,
            due=entry.paced.due_on,
        )
        for id, entry in syllabus.topics.items()
    ]


def _situation(member: Member, syllabus: Syllabus, topics: list[Topic], now: datetime) -> Situation:
    roots = Related.objects.filter(first__course=member.course, first__parent=None)
    alike = list(roots.values_list("first", "second"))
    return Situation(
        now=now,
        topics=topics,
        trees=syllabus.trees,
        related=[*alike, *((second, first) for first, second in alike), *syllabus.tree_links],
        work=set_work(member, syllabus),
        elsewhere=activities_for(member),
        goal=_goal(member, syllabus),
        ranked=rank_readings(member, {topic.id: topic.name for topic in topics if topic.readable}),
        peers=_peers(member),
        choices=choices_of(member),
    )


def _goal(member: Member, syllabus: Syllabus) -> Goal | None:
    if not (profile := Profile.of(member)).goal:
        return None
    chosen = set(profile.topic_ids())
    within = frozenset(id for id, entry in syllabus.topics.items() if chosen & set(entry.lineage))
    # A goal whose topics are all held back is not a goal for the whole course.
    return (
        Goal(cast(Any, profile.goal), within, profile.goal_date) if within or not chosen else None
    )


def _peers(member: Member) -> dict[int, list[bool]]:
    """Whether each similar learner ever learned from a reading that they gave a verdict on."""
    if not (alike := similar(member)):
        return {}
    helped: dict[int, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    rows = ReadingFeedback.objects.filter(member__in=alike).order_by()
    for concept, peer, verdict in rows.values_list("concept", "member", "verdict"):
        helped[concept][peer] |= verdict == ReadingFeedback.Verdict.LEARNED
    return {concept: list(by_peer.values()) for concept, by_peer in helped.items()}
