"""How the five support weights shape a reading and a round of practice."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice

from cachetools import LRUCache, cached
from django.db.models import QuerySet
from django.utils.functional import cached_property

from foke_core.planning.practice import is_askable
from foke_core.planning.reading import Arranged, arrange
from foke_core.planning.rounds import minutes_for, pace_of, round_length
from foke_lti.courses.editions import Edition, edition_of
from foke_lti.courses.models import Concept, Member
from foke_lti.learning.models import Evidence, SupportDecision
from foke_lti.learning.outline import concept_in_sight
from foke_lti.learning.pacing import held_from, local_now
from foke_lti.learning.retries import is_retry
from foke_lti.learning.support.decisions import support_for
from foke_lti.learning.tries import Tries
from foke_lti.prepared import Prepared

ROUND = (2, 3, 5)  # questions, by the level of practice, or fewer if they would take too long
PACED_BY = 40  # latest answers
NEIGHBOURS = 2
SITTINGS_KEPT = 4096
READING_KEPT = 4_000_000  # characters, since one reading may be a whole book


@dataclass(frozen=True)
class Round:
    answered: int
    length: int
    after_a_miss: bool
    pace: timedelta

    @property
    def minutes_left(self) -> int:
        return minutes_for(self.length - self.answered, self.pace)

    @property
    def number(self) -> int:
        """Of the next question."""
        return self.answered + 1

    @property
    def has_more(self) -> bool:
        return self.answered < self.length

    @property
    def under_way(self) -> bool:
        return 0 < self.answered < self.length

    @property
    def wants_aids(self) -> bool:
        """Help fades while answers are right."""
        return self.answered == 0 or self.after_a_miss


class Aids:
    """The help for one sitting on one concept. Templates read its levels, each 0, 1 or 2."""

    def __init__(self, member: Member, concept: Concept) -> None:
        self.member, self.concept = member, concept
        self.decision: SupportDecision = support_for(member, concept.id)
        self.level = self.decision.weights.levels()

    def round(self, history: Tries) -> Round:
        """It is cut short where it would have to repeat a question before its time."""
        now, length = local_now(self.member), round_length(ROUND[self.level["practice"]], self.pace)
        tries = (each for tries in history.values() for each in tries)
        sitting = sorted((t.at, t.right) for t in tries if t.at >= self.decision.made_at)
        answered = len(sitting) % length
        left = sum(is_askable(tries, now) for tries in history.values())
        after_a_miss = bool(sitting) and not sitting[-1][1]
        return Round(answered, min(length, answered + left), after_a_miss, self.pace)

    @cached_property
    def pace(self) -> timedelta:
        """From before this sitting, so that a round keeps its length."""
        return _pace(self.member.id, self.decision.made_at)

    @cached_property
    def reading(self) -> Arranged | None:
        """The concept's passages, if its lesson is open."""
        first = self.level["visuals"] == 2, self.level["examples"] == 2
        return _arranged(edition_of(self.member.course), self.concept.id, *first)

    @cached_property
    def neighbours(self) -> dict[str, list[Concept]]:
        """What it builds on and leads to, among what a path may name."""
        course, held = self.member.course, held_from(self.member)

        def nearest(ids: list[int]) -> list[Concept]:
            seen = (concept_in_sight(course, id) for id in ids if id not in held)
            return list(islice(filter(None, seen), NEIGHBOURS))

        id = self.concept.id
        return {"before": nearest(_before(id)), "after": nearest(_after(id))}


_ids = Concept.objects.values_list("id", flat=True)
_before = Prepared(lambda id: _ids.filter(leads_to__after=id))
_after = Prepared(lambda id: _ids.filter(needs__before=id))


@lru_cache(SITTINGS_KEPT)
def _pace(member_id: int, before: datetime) -> timedelta:
    return pace_of([at for key, at in _latest_answers(member_id, before) if not is_retry(key)])


@Prepared
def _latest_answers(member_id: int, before: datetime) -> "QuerySet[Evidence, tuple[str, datetime]]":
    earlier = Evidence.objects.filter(
        member=member_id, source=Evidence.Source.PRACTICE, answered_at__lt=before
    )
    return earlier.order_by("-answered_at").values_list("key", "answered_at")[:PACED_BY]


def _size(reading: Arranged | None) -> int:
    reading = reading or Arranged()
    texts = [reading.example, *reading.figures, *(each.html for _, each in reading.sections)]
    return sum(len(text) + 1000 for text in texts)


@cached(LRUCache(READING_KEPT, getsizeof=_size), lock=threading.Lock())
def _arranged(
    _edition: Edition, concept_id: int, figures_first: bool, example_first: bool
) -> Arranged | None:
    concept = _with_lesson.first(concept_id)
    if not (concept and (lesson := concept.lesson)):
        return None
    taught = {each["section"] for each in concept.sources if each["lesson"] == lesson.name}
    return arrange(
        lesson.document, taught, figures_first=figures_first, example_first=example_first
    )


@Prepared
def _with_lesson(concept_id: int) -> QuerySet[Concept]:
    return Concept.objects.select_related("lesson").filter(id=concept_id, lesson__is_open=True)
