"""Settles what each decision earned, and trains a course's agents on all of them."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foke_core.support.critic import Experience
from foke_core.support.reward import ANSWERS, reward_for
from foke_core.support.state import State
from foke_lti.courses.models import Course
from foke_lti.jobs.owed import job
from foke_lti.learning.models import Evidence, SupportAgent, SupportDecision
from foke_lti.learning.support.decisions import STANDS, topics_of

WAIT = timedelta(days=14)  # for later answers
LATEST = 50_000  # decisions


def train_all_support() -> None:
    waiting = SupportDecision.objects.filter(settled=False, member__is_test=False)
    train_support.owe(*waiting.values_list("member__course", flat=True).distinct())


@job("slow")
def train_support(course_id: int) -> None:
    if not (course := Course.objects.filter(id=course_id).first()):
        return
    changed = _settle(SupportDecision.objects.filter(member__course=course, settled=False))
    if not changed and course.support_agents.exists():
        return
    rewarded = SupportDecision.objects.filter(member__in=course.students(), reward__isnull=False)
    rows = rewarded.order_by("-id").values_list("concept", "state", "action", "reward")[:LATEST]
    by_topic: dict[int | None, list[list[Any]]] = {None: []}
    decisions, topics = list(rows), topics_of(course)
    for concept, state, action, reward in decisions:
        by_topic.setdefault(topics[concept], []).append([*state, *action, reward])
    if not decisions:
        return
    from foke_core.support.training import train

    tables = [np.reshape(each, (-1, 9)) for each in by_topic.values()]
    policies = train([Experience(table[:, :3], table[:, 3:8], table[:, 8]) for table in tables])
    with transaction.atomic():
        course.support_agents.all().delete()
        SupportAgent.objects.bulk_create(
            SupportAgent(course=course, topic_id=topic, policy=policy.to_json())
            for topic, policy in zip(by_topic, policies, strict=True)
        )


def _settle(waiting: QuerySet[SupportDecision]) -> bool:
    """Says whether any reward changed."""
    if not (decisions := list(waiting.order_by("made_at"))):
        return False
    evidence = Evidence.objects.filter(
        member__in=waiting.values("member"),
        answered_at__gte=decisions[0].made_at - STANDS,
        superseded=False,
        hidden=False,
    )
    answers = defaultdict(list)
    for member, concept, *answer in evidence.order_by("answered_at", "key").values_list(
        "member", "question__tags__concept", "question", "answered_at", "score", "hints"
    ):
        answers[member, concept].append(answer)
    changed = defaultdict(list)
    for each in decisions:
        later = _later_scores(answers[each.member_id, each.concept_id], each.made_at)
        reward = reward_for(later, each.helpful, State(*each.state))
        settled = len(later) >= ANSWERS or timezone.now() > each.made_at + WAIT
        if (reward, settled) != (each.reward, False):
            changed[each.helpful, reward, settled].append(each.id)
    for (helpful, reward, settled), ids in changed.items():
        # A rating that came meanwhile leaves its decision for the next run.
        waiting.filter(id__in=ids, helpful=helpful).update(reward=reward, settled=settled)
    return bool(changed)


def _later_scores(answers: list[list], made_at: datetime) -> list[float]:
    """After the sitting, without hints, and on questions whose answer the sitting did not show."""
    seen, scores = set(), []
    for question, at, score, hints in answers:
        if made_at + STANDS < at < made_at + WAIT and not hints and question not in seen:
            scores.append(score)
        if at > made_at - STANDS:
            seen.add(question)
    return scores
