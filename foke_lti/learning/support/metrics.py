"""What each source knows of a student, under the names that the transformations declare."""

from datetime import datetime, timedelta
from statistics import fmean

from django.db.models import QuerySet
from django.utils import timezone

from foke_core.support.state import RECENT, Metrics, strained_share
from foke_core.tracing.mastery import PASS
from foke_lti.courses.models import Member
from foke_lti.learning.completion import IN_FOKE
from foke_lti.learning.history import Row, rows_by
from foke_lti.learning.models import SupportDecision
from foke_lti.learning.outline import tags_of
from foke_lti.learning.standing import masteries_on
from foke_lti.prepared import Prepared

MOOD_LASTS = timedelta(hours=2)
LOOK_BACK = 40  # answers


def metrics_of(member: Member, concept_id: int) -> Metrics:
    now, rows, tags = timezone.now(), rows_by(member), tags_of(member.course)
    practice = [row for row in rows if row.source in IN_FOKE]
    course_work = [row for row in rows if row.source not in IN_FOKE]
    week = [row for row in practice[-LOOK_BACK:] if row.at > now - timedelta(days=7)]
    mastery = masteries_on.first(member.id, [concept_id])
    said_so = _frustrated(member.id, now - MOOD_LASTS)
    at_work = bool(week) and now - week[-1].at < MOOD_LASTS
    pace = [(row.at.timestamp(), row.score > PASS) for row in week if at_work]
    idle = (now - course_work[-1].at).days if course_work else None

    def recent_score(among: list[Row]) -> float | None:
        scores = [row.score for row in among if concept_id in tags.get(row.question, ())]
        return fmean(scores[-RECENT:]) if scores else None

    return {
        ("tracing", "mastery"): mastery.value if mastery else None,
        ("practice", "recent score"): recent_score(practice),
        ("course work", "recent score"): recent_score(course_work),
        ("practice", "answers this week"): len(week),
        ("course work", "days since a result"): idle,
        ("practice", "share of rushed or laboured misses"): strained_share(pace),
        ("student", "says they are frustrated"): 1 if said_so else None,
    }


@Prepared
def _frustrated(member_id: int, since: datetime) -> "QuerySet[SupportDecision, int]":
    decisions = SupportDecision.objects.filter(member=member_id, frustrated_at__gt=since)
    return decisions.values_list("id", flat=True)
