"""A stored path as it stands now. What has happened since it was planned needs no worker."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from foke_core.planning import choices
from foke_core.planning.path import SHOWN
from foke_core.planning.values import Choice
from foke_lti.courses.models import Member
from foke_lti.learning.activities import linked_activities
from foke_lti.learning.models import Evidence, Path
from foke_lti.learning.outline import known_evidence, visible_concepts
from foke_lti.learning.pacing import held_from
from foke_lti.learning.set_work import unfinished_links

StoredStep = dict[str, Any]  # the fields of a `Step`


def choices_of(member: Member) -> list[Choice]:
    rows = member.step_choices.filter(at__gt=timezone.now() - choices.REMEMBERED_FOR)
    return [Choice(*row) for row in rows.order_by("at", "id").values_list(*Choice._fields)]


def steps_now(member: Member, path: Path | None) -> list[StoredStep]:
    """The main step and its alternatives, without what is since done, dismissed or hidden."""
    if path is None or not path.steps:
        return []
    named = {id for step in path.steps for id in step["names"]}
    concepts = visible_concepts(member.course).filter(id__in=named - held_from(member))
    rows = list(concepts.values_list("id", "readable", "practisable"))
    studied = _studied_since(member, path.planned_at)
    possible = {
        "read": {id for id, readable, _ in rows if readable} - studied,
        "practise": {id for id, _, practisable in rows if practisable} - studied,
        "work": set(unfinished_links(member).values_list("id", flat=True)),
        "activity": set(linked_activities(member.course).values_list("id", flat=True)),
    }
    made, now, in_sight = choices_of(member), timezone.now(), {row[0] for row in rows}
    dismissed, chosen = choices.dismissed(made, now), choices.chosen(made, path.planned_at)
    steps = [
        step
        for step in path.steps
        if step["subject"] in possible[step["kind"]]
        and in_sight.issuperset(step["names"])
        and step["answers_on"] not in studied
        and _key(step) not in dismissed
    ]
    return sorted(steps, key=lambda step: not chosen or _key(step) != chosen[0])[:SHOWN]


def _studied_since(member: Member, since: datetime) -> set[int]:
    """A reason that tells their record on these concepts is no longer true."""
    answers = known_evidence(member).filter(recorded_at__gt=since, question__tags__isnull=False)
    answers = answers.exclude(source=Evidence.Source.CHECK)  # which is no start on a concept
    return {
        *member.readings.filter(read_at__gt=since).values_list("concept", flat=True),
        *answers.values_list("question__tags__concept", flat=True),
    }


def _key(step: StoredStep) -> choices.Key:
    return choices.key_of(step["kind"], step["subject"])
