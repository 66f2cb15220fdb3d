"""Invented sittings for the demo's class: the weak like guidance, and the strong like practice."""

from datetime import timedelta

import numpy as np
from django.db.models import Avg, Min

from foke_core.support.policy import Policy
from foke_core.support.state import State
from foke_lti.courses.models import Course
from foke_lti.learning.models import Evidence, SupportDecision
from foke_lti.learning.support.training import train_support


def simulate_help(course: Course) -> None:
    chance, decisions = np.random.default_rng(7), []
    answers = Evidence.objects.filter(
        member__course=course, member__is_simulated=True, question__tags__concept__isnull=False
    )
    pair = ("member", "question__tags__concept")
    worked = answers.values(*pair).annotate(mean=Avg("score"), first=Min("answered_at"))
    for member, concept, score, at in worked.order_by(*pair).values_list(*pair, "mean", "first"):
        state = State((score + chance.random()) / 2, chance.random(), chance.random() ** 3)
        weights, probability = Policy().draw(state, {}, chance)
        liked = weights.guidance if state.competence < 0.5 else weights.practice
        decisions.append(
            SupportDecision(
                member_id=member,
                concept_id=concept,
                number=0,
                state=state,
                action=weights,
                probability=probability,
                made_at=at - timedelta(hours=1),
                helpful=bool(chance.random() < 2 * liked - 0.4),
            )
        )
    SupportDecision.objects.bulk_create(decisions)
    train_support.owe(course.id)
