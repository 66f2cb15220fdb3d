"""What the demo needs a map for: its class's verdicts on readings, and its teacher's dates."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Avg, Min
from django.utils import timezone

from foke_lti.courses.models import Course
from foke_lti.jobs.owed import Later, job
from foke_lti.learning.models import Evidence, Reading, ReadingFeedback
from foke_lti.learning.sequencing import fit_sequencer
from foke_lti.learning.tracing import trace_course
from foke_lti.sandbox.demo.support import simulate_help

Verdict = ReadingFeedback.Verdict


@job("slow")
def pace_demo(course_id: int) -> None:
    course = Course.objects.get(id=course_id)
    answers = Evidence.objects.filter(member__course=course, member__is_simulated=True)
    if answers.filter(question__is_open=True, question__confidence=None).exists():
        raise Later(2)
    if course.paces.exists():
        return
    chance, verdicts = random.Random(7), []
    worked = answers.filter(question__tags__concept__isnull=False).values_list(
        "member", "question__tags__concept"
    )
    for member, concept, score, at in worked.annotate(Avg("score"), Min("answered_at")).order_by(
        "member", "question__tags__concept"
    ):
        # Most read first, and how it went foretells their answers.
        if chance.random() < 0.8:
            [verdict] = chance.choices(Verdict.values, [score**3, 1.2, 2 * (1 - score) ** 2])
            verdicts.append((member, concept, verdict, at - timedelta(minutes=10)))
    with transaction.atomic():
        ReadingFeedback.objects.bulk_create(
            ReadingFeedback(member_id=m, concept_id=c, verdict=verdict, at=at)
            for m, c, verdict, at in verdicts
        )
        Reading.objects.bulk_create(
            Reading(member_id=m, concept_id=c, read_at=at) for m, c, _, at in verdicts
        )
        this_week = course.concepts.filter(parent=None)[3]
        course.paces.create(concept=this_week, due_on=timezone.localdate() + timedelta(days=6))
        trace_course(course)
        simulate_help(course)
        fit_sequencer.owe(course.id)
