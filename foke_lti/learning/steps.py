"""A stored path as it stands now. What has happened since it was planned needs no worker."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from foke_core.planning import choices
from foke_core.planning.path import SHOWN
from foke_core.planning.values import Choice
from foke_lti.courses.models import Member
from foke_lti.learning.activities import linked_activities
from foke_lti.learning.history import known_to
from foke_lti.learning.models import Evidence, Path, Reading, StepChoice
from foke_lti.learning.outline import in_sight, tags_of
from foke_lti.learning.pacing import held_from
from foke_lti.learning.set_work import unfinished_links
from foke_lti.prepared import Prepared

StoredStep = dict[str, Any]  # the fields of a `Step`


def choices_of(member: Member) -> list[Choice]:
    return [Choice(*row) for row in _choices(member.id, timezone.now() - choices.REMEMBERED_FOR)]


def steps_now(member: Member, path: Path | None) -> list[StoredStep]:
    """The main step and its alternatives, without what is since done, dismissed or hidden."""
    if path is None or not path.steps:
        return []
    course, held = member.course, held_from(member)
    named, visible = {id for step in path.steps for id in step["names"]}, in_sight(course)
    seen = {id: visible[id] for id in named - held if id in visible}
    studied = _studied_since(member, path.planned_at)
    has_work = any(step["kind"] == "work" for step in path.steps)
    possible = {
        "read": {id for id, concept in seen.items() if concept.readable} - studied,
        "practise": {id for id, concept in seen.items() if concept.practisable} - studied,
        "work": {link.id for link in unfinished_links(member)} if has_work else set(),
        "activity": set(linked_activities(course)),
    }
    made, now = choices_of(member), timezone.now()
    dismissed, chosen = choices.dismissed(made, now), choices.chosen(made, path.planned_at)
    steps = [
        step
        for step in path.steps
        if step["subject"] in possible[step["kind"]]
        and all(id in seen for id in step["names"])
        and step["answers_on"] not in studied
        and _key(step) not in dismissed
    ]
    return sorted(steps, key=lambda step: not chosen or _key(step) != chosen[0])[:SHOWN]


def _studied_since(member: Member, since: datetime) -> set[int]:
    """A reason that tells their record on these concepts is no longer true."""
    tags = tags_of(member.course)
    answered = (concept for id in _answered(member.id, since) for concept in tags.get(id, ()))
    return {*_read(member.id, since), *answered}


def _key(step: StoredStep) -> choices.Key:
    return choices.key_of(step["kind"], step["subject"])


@Prepared
def _choices(member_id: int, since: datetime) -> "QuerySet[StepChoice, Any]":
    rows = StepChoice.objects.filter(member=member_id, at__gt=since)
    return rows.order_by("at", "id").values_list(*Choice._fields)


@Prepared
def _answered(member_id: int, since: datetime) -> "QuerySet[Evidence, int]":
    rows = known_to(member_id).filter(recorded_at__gt=since)
    # The opening check is no start on a concept.
    return rows.exclude(source=Evidence.Source.CHECK).values_list("question", flat=True)


@Prepared
def _read(member_id: int, since: datetime) -> "QuerySet[Reading, int]":
    rows = Reading.objects.filter(member=member_id, read_at__gt=since)
    return rows.values_list("concept", flat=True)
