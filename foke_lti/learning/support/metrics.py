"""What each source knows of a student, under the names that the transformations declare."""

from datetime import timedelta
from statistics import fmean

from django.db.models import QuerySet
from django.utils import timezone

from foke_core.support.state import RECENT, Metrics, strained_share
from foke_core.tracing.mastery import PASS
from foke_lti.courses.models import Member
from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import known_evidence

HERE = [Evidence.Source.PRACTICE, Evidence.Source.CHECK]
MOOD_LASTS = timedelta(hours=2)
LOOK_BACK = 40  # answers


def metrics_of(member: Member, concept_id: int) -> Metrics:
    now = timezone.now()
    newest = known_evidence(member).reverse()
    practice, course_work = newest.filter(source__in=HERE), newest.exclude(source__in=HERE)
    week = practice.filter(answered_at__gt=now - timedelta(days=7))
    answers = list(week.values_list("answered_at", "score")[:LOOK_BACK])[::-1]
    last_result = course_work.values_list("answered_at", flat=True).first()
    mastery = member.masteries.filter(concept=concept_id).first()
    said_so = member.support_decisions.filter(frustrated_at__gt=now - MOOD_LASTS).exists()
    at_work = bool(answers) and now - answers[-1][0] < MOOD_LASTS
    pace = [(at.timestamp(), score > PASS) for at, score in answers if at_work]
    return {
        ("tracing", "mastery"): mastery.value if mastery else None,
        ("practice", "recent score"): _recent_score(practice, concept_id),
        ("course work", "recent score"): _recent_score(course_work, concept_id),
        ("practice", "answers this week"): len(answers),
        ("course work", "days since a result"): (now - last_result).days if last_result else None,
        ("practice", "share of rushed or laboured misses"): strained_share(pace),
        ("student", "says they are frustrated"): 1 if said_so else None,
    }


def _recent_score(newest: QuerySet[Evidence], concept_id: int) -> float | None:
    scores = newest.filter(question__tags__concept=concept_id).values_list("score", flat=True)
    return fmean(recent) if (recent := list(scores[:RECENT])) else None
