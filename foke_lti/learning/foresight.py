"""A student's chances on the questions that may come next. Path and practice both go by them."""

from dataclasses import dataclass
from datetime import timedelta
from heapq import nlargest

from django.utils import timezone

from foke_core.planning.practice import USEFUL
from foke_core.planning.standing import touched_at
from foke_lti.courses.models import Member
from foke_lti.jobs.lease import jobs_running
from foke_lti.learning.models import Path
from foke_lti.learning.predictions import chances
from foke_lti.learning.record import Record
from foke_lti.learning.syllabus import Syllabus

PREDICTED = 12  # questions, on each topic that may come next
# Predicting costs more than all the rest of a plan, and a quick answer or two moves it little.
STANDS = timedelta(minutes=1)
RUSH = 3  # jobs at once in a worker, from which their mastery and next steps come first


@dataclass(frozen=True)
class Foresight:
    """A `planning.path.Foresee`, which also leaves what it found on the path."""

    member: Member
    record: Record
    path: Path
    syllabus: Syllabus

    def __call__(self, leading: list[int]) -> dict[int, float]:
        path, now = self.path, timezone.now()
        in_hand = nlargest(
            1, ((at, t.id) for t in self.record.topics.values() if (at := touched_at(t)))
        )
        asked = {id: self._askable(id) for id in (*(id for _, id in in_hand), *leading)}
        stands = path.foreseen_at and now - path.foreseen_at < STANDS
        first = next(filter(None, asked.values()), [])
        is_fresh = stands and any(str(question) in path.chances for question in first)
        if not is_fresh and jobs_running() < RUSH:
            found = chances(
                self.member, {q for each in asked.values() for q in each}, self.record.rows
            )
            path.chances = {str(question): round(each, 3) for question, each in found.items()}
            path.foreseen_at = now
        known = {
            id: [path.chances[str(q)] for q in questions if str(q) in path.chances]
            for id, questions in asked.items()
        }
        return {id: min(each, key=lambda p: abs(p - USEFUL)) for id, each in known.items() if each}

    def _askable(self, concept: int) -> list[int]:
        return sorted(self.syllabus.all_questions.get(concept, set()) - self.record.resting)[
            :PREDICTED
        ]
