"""Refitting a course's predictor. A challenger serves only if it wins on held-back students."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from foke_core.tracing.mastery import eases
from foke_core.tracing.values import Questions
from foke_lti.courses.models import Course
from foke_lti.learning.history import Row, by_member, first_tries
from foke_lti.learning.models import Checkup, Predictor
from foke_lti.learning.predictions import answers_of
from foke_lti.learning.serving import serving
from foke_lti.learning.tracing import trace_course

FEWEST_NEW, GROWTH = 40, 0.2
LONGEST_WAIT = timedelta(days=1)
VERSIONS_KEPT = 5


def is_due(checkup: Checkup, answers: int, *, by_growth: bool = False) -> bool:
    new = answers - checkup.contested_answers
    if new >= max(FEWEST_NEW, GROWTH * checkup.contested_answers):
        return True
    waited = checkup.contested_at and timezone.now() - checkup.contested_at > LONGEST_WAIT
    return bool(waited and new and not by_growth)


def drop_unreadable(checkup: Checkup) -> None:
    """As after an upgrade. An older version or the priors serve, and a refit is due at once."""
    course = checkup.course
    while (model := serving(course.id)).is_unreadable:
        checkup.contested_answers, checkup.contest = 0, {}
        with transaction.atomic():
            course.predictors.filter(id=model.id).delete()
            checkup.save()
            trace_course(course)


def forget_predictors(course: Course, **_: object) -> None:
    """They were fitted to another encoder's vectors. The priors serve until the next checkup."""
    course.predictors.all().delete()
    Checkup.objects.filter(course=course).update(through=0, contested_answers=0, contest={})
    trace_course(course)


def challenge(checkup: Checkup, rows: list[Row], questions: Questions) -> None:
    from foke_core.tracing.selection import contest
    from foke_core.tracing.storage import to_bytes

    course = checkup.course
    histories = {member: answers_of(own) for member, own in by_member(rows).items()}
    result = contest(dict(histories.items()), questions, serving(course.id).tracer)
    checkup.contested_at, checkup.contested_answers = timezone.now(), len(rows)
    checkup.contest = {
        "won": result.winner is not None,
        "losses": result.losses,
        "students": result.students,
        "answers": result.answers,
    }
    if result.winner is None:
        return
    scores = ((row.question, row.score) for row in first_tries(rows))
    found = eases(scores, {id: question.concepts for id, question in questions.items()})
    with transaction.atomic():
        version = (course.predictors.values_list("version", flat=True).first() or 0) + 1
        Predictor.objects.create(
            course=course,
            version=version,
            name=result.winner.name,
            data=to_bytes(result.winner),
            eases=found,
            answers=len(rows),
        )
        course.predictors.filter(version__lte=version - VERSIONS_KEPT).delete()
        trace_course(course)
