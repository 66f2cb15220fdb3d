"""What an agent knows of a student, and the declared way from each source's metrics to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median
from typing import Literal, NamedTuple

from foke_core.content.translation import gettext_noop

SITTING = 20 * 60  # seconds; a longer gap is a break, and says nothing of the next answer
RUSHED, LABOURED = 1 / 3, 3  # times the student's usual pace
RECENT = 5  # answers

Metrics = Mapping[tuple[str, str], float | None]  # by source and metric


class State(NamedTuple):
    """Each is from 0 to 1. The defaults stand where no source says anything."""

    competence: float = 0.5
    engagement: float = 0.5
    frustration: float = 0.2


@dataclass(frozen=True)
class Transformation:
    """A straight line from `zero` to `one`, cut off at both ends."""

    source: str
    metric: str
    to: Literal["competence", "engagement", "frustration"]
    zero: float = 0
    one: float = 1
    weight: float = 1  # in the mean with the other metrics that are there

    def __call__(self, value: float) -> float:
        return min(1, max(0, (value - self.zero) / (self.one - self.zero)))


TRANSFORMATIONS = (
    Transformation(gettext_noop("tracing"), gettext_noop("mastery"), "competence", weight=3),
    Transformation(gettext_noop("practice"), gettext_noop("recent score"), "competence"),
    Transformation(gettext_noop("course work"), gettext_noop("recent score"), "competence"),
    Transformation(
        gettext_noop("practice"), gettext_noop("answers this week"), "engagement", 0, 20, weight=2
    ),
    Transformation(
        gettext_noop("course work"), gettext_noop("days since a result"), "engagement", 21, 0
    ),
    Transformation(
        gettext_noop("practice"),
        gettext_noop("share of rushed or laboured misses"),
        "frustration",
        0,
        0.6,
    ),
    Transformation(
        gettext_noop("student"), gettext_noop("says they are frustrated"), "frustration", weight=4
    ),
)


def state_from(metrics: Metrics, declared: Sequence[Transformation] = TRANSFORMATIONS) -> State:
    if unknown := metrics.keys() - {(each.source, each.metric) for each in declared}:
        raise ValueError(f"No transformation is declared for {sorted(unknown)}.")
    found = {}
    for name in State._fields:
        parts = [
            (each(value), each.weight)
            for each in declared
            if each.to == name and (value := metrics.get((each.source, each.metric))) is not None
        ]
        if parts:
            found[name] = fmean(*zip(*parts, strict=True))
    return State(**found)


def strained_share(answers: Sequence[tuple[float, bool]]) -> float | None:
    """The share of recent answers that were wrong and far off the student's own pace.

    Each answer is its time in seconds and whether it was right, oldest first.
    """
    timed = [
        (at - last, ok) for (last, _), (at, ok) in pairwise(answers) if 0 < at - last < SITTING
    ]
    if len(timed) < 3:
        return None
    usual = median(took for took, _ in timed)
    return fmean(not ok and not RUSHED < took / usual < LABOURED for took, ok in timed[-RECENT:])
