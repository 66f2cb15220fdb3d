"""Chooses and logs the kind of help that a student gets. Web processes call this."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import numpy as np
from django.db.models import Q
from django.utils import timezone

from foke_core.support.policy import Policy
from foke_core.support.state import state_from
from foke_core.support.weights import Weights
from foke_lti.courses.models import Concept, Member
from foke_lti.learning.models import FixedSupport, Profile, SupportAgent, SupportDecision
from foke_lti.learning.support.metrics import metrics_of

STANDS = timedelta(minutes=45)


def support_for(member: Member, concept_id: int) -> SupportDecision:
    """The same decision comes back throughout a sitting, so help keeps one manner."""
    now = timezone.now()
    decisions = member.support_decisions.filter(concept=concept_id)
    last = decisions.order_by("number").last()
    if last and now - last.made_at < STANDS and not last.frustrated_at:
        return last
    topic = topics_of(member.course_id)[concept_id]
    agents = SupportAgent.objects.filter(Q(topic=topic) | Q(topic=None), course=member.course_id)
    policies = dict(agents.values_list("topic", "policy"))
    fixed = FixedSupport.objects.filter(topic=topic).first()
    state = state_from(metrics_of(member, concept_id))
    policy = policy_for(topic, policies).leaning_to(Profile.of(member).preferences)
    weights, probability = policy.draw(
        state, fixed.weights if fixed else {}, np.random.default_rng()
    )
    made = {"state": state, "action": weights, "probability": probability, "made_at": now}
    return decisions.get_or_create(
        member=member, concept_id=concept_id, number=last.number + 1 if last else 1, defaults=made
    )[0]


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


def topics_of(course_id: int) -> dict[int, int]:
    """The root of each concept's tree."""
    parents = dict(Concept.with_removed.filter(course=course_id).values_list("id", "parent"))
    roots = {}
    for concept in parents:
        root, passed = concept, {concept}
        # A removed concept keeps its old parent, which may since have moved below it.
        while (parent := parents[root]) is not None and parent not in passed:
            passed.add(root := parent)
        roots[concept] = root
    return roots
