"""The path to an aim through its missing prerequisites, and what its first step should gain."""

from collections.abc import Mapping
from statistics import fmean

from foke_core.planning import choices
from foke_core.planning.aims import Aim
from foke_core.planning.practice import USEFUL
from foke_core.planning.standing import action_on, is_new, is_shaky, is_solid
from foke_core.planning.values import Situation, Topic

# Prerequisites are often a model's proposals, and errors add up along a chain.
DEEPEST, EACH_LINK = 3, 0.85
ONWARD = 0.3  # how much the rest of a path counts beside its first step


class Routes:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.topics = {topic.id: topic for topic in situation.topics}
        self.dismissed = choices.dismissed(situation.choices, situation.now)
        self.teaches = {reading.topic: reading.chance for reading in situation.ranked}
        self.chances: Mapping[int, float] = {}  # on a topic's next question, once asked for

    def is_open(self, topic: Topic) -> bool:
        return ("topic", topic.id) not in self.dismissed

    def to(self, aim: Aim) -> list[list[Topic]]:
        """The candidates: straight there, and by way of each prerequisite that is missing."""
        found, reached = [[aim.topic]], {aim.topic.id}
        for route in found if aim.through != "none" else ():
            for basis in self._needs(route[0]):
                missing = is_shaky(basis) or (aim.through == "new" and is_new(basis))
                if missing and basis.id not in reached and len(route) <= DEEPEST:
                    reached.add(basis.id)
                    found.append([basis, *route])
        return [route for route in found if self.is_open(route[0]) and action_on(route[0])]

    def gain(self, route: list[Topic]) -> float:
        onward = fmean(map(_room, route[1:])) if route[1:] else 0
        first = route[0]
        gain = _room(first) * self._readiness(first) * self._yield(first)
        return gain * (1 + ONWARD * onward) * EACH_LINK ** max(0, len(route) - 2)

    def _needs(self, topic: Topic) -> list[Topic]:
        return [self.topics[basis] for basis in topic.needs if basis in self.topics]

    def _readiness(self, topic: Topic) -> float:
        needs = self._needs(topic)
        return min((0.65 if is_shaky(t) else 0.75 if is_new(t) else 1 for t in needs), default=1)

    def _yield(self, topic: Topic) -> float:
        """About 1. More for a reading that is likely to teach, or practice that is within reach."""
        if action_on(topic) == "read":
            return 0.8 + 0.4 * self.teaches.get(topic.id, 0.5)
        return 1.1 - 0.5 * abs(self.chances.get(topic.id, 0.5) - USEFUL)


def _room(topic: Topic) -> float:
    """What there may be to learn: from the low end of their mastery's range, so doubt counts."""
    if topic.mastery:
        return 1 - topic.mastery.low
    return 0.3 if is_solid(topic) else 0.8
