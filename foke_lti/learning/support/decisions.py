"""Chooses and logs the kind of help that a student gets. Web processes call this."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import numpy as np
from django.db.models import Q, QuerySet
from django.utils import timezone

from foke_core.support.policy import Policy
from foke_core.support.state import state_from
from foke_core.support.weights import Weights
from foke_lti.courses.editions import kept
from foke_lti.courses.models import Concept, Course, Member
from foke_lti.learning.models import FixedSupport, Profile, SupportAgent, SupportDecision
from foke_lti.learning.support.metrics import metrics_of
from foke_lti.prepared import Prepared, insert

STANDS = timedelta(minutes=45)


def support_for(member: Member, concept_id: int) -> SupportDecision:
    """The same decision comes back throughout a sitting, so help keeps one manner."""
    now = timezone.now()
    last = _latest.first(member.id, concept_id)
    if last and now - last.made_at < STANDS and not last.frustrated_at:
        return last
    topic = topics_of(member.course)[concept_id]
    policies, fixed = dict(_policies(member.course_id, topic)), _fixed.first(topic)
    state = state_from(metrics_of(member, concept_id))
    policy = policy_for(topic, policies).leaning_to(Profile.of(member).preferences)
    weights, probability = policy.draw(
        state, fixed.weights if fixed else {}, np.random.default_rng()
    )
    made = SupportDecision(
        member=member,
        concept_id=concept_id,
        number=last.number + 1 if last else 1,
        state=state,
        action=weights,
        probability=probability,
        made_at=now,
    )
    # Another tab may have been first.
    return made if insert(made) else _latest(member.id, concept_id)[0]


@Prepared
def _latest(member_id: int, concept_id: int) -> QuerySet[SupportDecision]:
    decisions = SupportDecision.objects.filter(member=member_id, concept=concept_id)
    return decisions.order_by("-number")[:1]


@Prepared
def _policies(course_id: int, topic: int) -> "QuerySet[SupportAgent, tuple[int | None, Any]]":
    agents = SupportAgent.objects.filter(Q(topic=topic) | Q(topic=None), course=course_id)
    return agents.values_list("topic", "policy")


@Prepared
def _fixed(topic: int) -> QuerySet[FixedSupport]:
    return FixedSupport.objects.filter(topic=topic)


def weights_for(member: Member, concept_id: int | None) -> Weights:
    """For a prompt. Help that is on no concept has no agent, and gets the middle weights."""
    return Weights() if concept_id is None else support_for(member, concept_id).weights


def rate(decision: SupportDecision, *, helpful: bool) -> None:
    SupportDecision.objects.filter(id=decision.id).update(helpful=helpful, settled=False)


def note_frustration(decision: SupportDecision) -> None:
    """The student says so. That ends the sitting's decision, so that the next help answers it."""
    SupportDecision.objects.filter(id=decision.id).update(frustrated_at=timezone.now())


def policy_for(topic: int, policies: Mapping[Any, Any]) -> Policy:
    """From the stored policies by topic. The one under None starts a new topic."""
    return Policy.from_json(policies.get(topic) or policies.get(None, {}))


@kept
def topics_of(course: Course) -> dict[int, int]:
    """The root of each concept's tree."""
    parents = dict(Concept.with_removed.filter(course=course).values_list("id", "parent"))
    roots = {}
    for concept in parents:
        root, passed = concept, {concept}
        # A removed concept keeps its old parent, which may since have moved below it.
        while (parent := parents[root]) is not None and parent not in passed:
            passed.add(root := parent)
        roots[concept] = root
    return roots
