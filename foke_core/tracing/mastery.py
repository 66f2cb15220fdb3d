"""Mastery of a concept: a beta belief about the chance of answering a typical question right.

The belief holds evidence for and against, up to a capacity. Each answer displaces a share of what
is held, so recent answers weigh most, and a right one can only add to the evidence for and take
from that against. Part of the evidence for fades with time; nobody improves by waiting.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

CAPACITY = 10.0  # in answers
PRIOR = 1.0  # answers assumed on each side
FADING, HALF_LIFE = 0.5, 30.0  # the share of a right answer that fades, and its half-life in days
LONGEST_GAP = 3650.0
DAILY_VARIANCE = 0.005  # of the log-odds
Z_80 = 1.2816
HINT_WEIGHT = 0.5  # for each hint
ACTIVITY_WEIGHT = 3.0  # a whole activity's grade, in answers, shared among its concepts
# A student who has just been shown a question's answer proves little by repeating it.
REPEAT_WEIGHT, REPEAT_WINDOW = 0.3, timedelta(days=1)
MOST_REPEATS = 2  # within that window; further ones prove nothing, however many there are
EASE_PRIOR, EASIEST = 5.0, 0.85
FEWEST_ANSWERS = 2
LEARNING_FROM, STRONG_FROM = 0.495, 0.745  # the least that shows as 50% and as 75%
RECENT = 5
PASS = 0.5  # a score above this is called right


class Level(StrEnum):
    UNSURE = "unsure"  # too few answers to say
    WEAK = "weak"
    LEARNING = "learning"
    STRONG = "strong"


@dataclass(frozen=True, slots=True)
class Observation:
    question: Hashable
    score: float  # 0 to 1
    at: datetime
    guess: float = 0  # the chance of a right answer by luck
    hints: int = 0
    ease: float = 0.5  # a student's chance on this question, if it is even on a typical one
    weight: float = 1  # in answers
    concepts: Sequence[Hashable] = (None,)

    @property
    def evidence(self) -> tuple[float, float]:
        """For and against. Weighing by ease gives Mantel and Haenszel's estimate of the odds."""
        credit = self.score * (1 - self.guess) * HINT_WEIGHT**self.hints
        size = 2 * self.weight
        return size * credit * (1 - self.ease), size * (1 - self.score) * self.ease


class Memory(NamedTuple):
    lasting: float = 0
    fading: float = 0
    against: float = 0
    day: float = 0  # when it was so

    def after(self, answer: Observation) -> "Memory":
        day, (right, wrong) = day_of(answer.at), answer.evidence
        kept = math.exp(-(right + wrong) / CAPACITY)
        gain = CAPACITY * (1 - kept) / (right + wrong) if right + wrong else 0
        # Rounded, since PostgreSQL refuses a product that underflows.
        return Memory(
            round(kept * self.lasting + gain * right * (1 - FADING), 12),
            round(kept * self.fading * retained(self.idle(day)) + gain * right * FADING, 12),
            round(kept * self.against + gain * wrong, 12),
            day,
        )

    def idle(self, day: float) -> float:
        return min(LONGEST_GAP, max(0, day - self.day))

    def held(self, day: float) -> float:
        return self.lasting + self.fading * retained(self.idle(day)) + self.against

    def value(self, day: float) -> float:
        return chance(self.lasting, self.fading, self.against, self.idle(day))


def retained(days: Any) -> Any:
    return 0.5 ** (days / HALF_LIFE)


def chance(lasting: Any, fading: Any, against: Any, idle: Any) -> Any:
    """Arithmetic only, so that it also serves for a database's expressions."""
    right = PRIOR + lasting + fading * retained(idle)
    return right / (right + against + PRIOR)


def day_of(at: datetime) -> float:
    return at.timestamp() / 86400


@dataclass(frozen=True)
class Mastery:
    """A state, as it stands at one moment."""

    value: float  # the chance of answering a typical question right
    before: float | None  # the value without the latest answer, if there was an earlier one
    answers: int
    recent: tuple[bool, ...]  # whether each of the latest answers was right, oldest first
    last_at: datetime
    low: float = 0  # an 80% range
    high: float = 1
    faded: float = 0  # what the value has lost since the latest answer

    @property
    def level(self) -> Level:
        return level_of(self.value, self.answers)


def level_of(value: float, answers: int) -> Level:
    if answers < FEWEST_ANSWERS:
        return Level.UNSURE
    if value >= STRONG_FROM:
        return Level.STRONG
    return Level.LEARNING if value >= LEARNING_FROM else Level.WEAK


@dataclass(frozen=True)
class State:
    """All that is kept for one student and concept."""

    memory: Memory = Memory()
    previous: Memory = Memory()
    answers: int = 0
    recent: tuple[bool, ...] = ()

    def after(self, answer: Observation) -> "State":
        recent = (*self.recent, answer.score > PASS)[-RECENT:]
        return State(self.memory.after(answer), self.memory, self.answers + 1, recent)

    def at(self, now: datetime) -> Mastery:
        memory, day = self.memory, day_of(now)
        value = memory.value(day)
        variance = 1 / ((memory.held(day) + 2 * PRIOR) * value * (1 - value))
        factor = math.exp(Z_80 * math.sqrt(variance + DAILY_VARIANCE * memory.idle(day)))
        return Mastery(
            value=value,
            before=self.previous.value(day) if self.answers > 1 else None,
            answers=self.answers,
            recent=self.recent,
            last_at=datetime.fromtimestamp(0, UTC) + timedelta(days=memory.day),
            low=value / (value + (1 - value) * factor),
            high=value / (value + (1 - value) / factor),
            faded=memory.value(memory.day) - value,
        )


def discounted(
    answers: Iterable[Observation], earlier: Iterable[Observation] = ()
) -> Iterator[Observation]:
    """The answers, with repeats made lighter. Of `earlier` ones, only the last day's matter."""
    seen = defaultdict(list)
    for answer in earlier:
        seen[answer.question].append(answer.at)
    for answer in answers:
        times = seen[answer.question]
        repeats = sum(answer.at - at < REPEAT_WINDOW for at in times[-MOST_REPEATS - 1 :])
        times.append(answer.at)
        kept = REPEAT_WEIGHT if repeats <= MOST_REPEATS else 0
        yield replace(answer, weight=answer.weight * kept) if repeats else answer


def advance(
    states: Mapping[Any, State], answers: Iterable[Observation], earlier: Iterable[Observation] = ()
) -> dict[Any, State]:
    """The new state of each concept that one student's answers, oldest first, are about."""
    moved: dict[Any, State] = {}
    for answer in discounted(answers, earlier):
        for concept in answer.concepts:
            moved[concept] = (moved.get(concept) or states.get(concept) or State()).after(answer)
    return moved


def shares(answers: Sequence[Observation], now: datetime) -> list[float]:
    """How much of a concept's mastery rests on each of its answers. The rest is the prior."""
    held, kept = [], 1.0
    for answer in reversed(list(discounted(answers))):
        held.append(kept * Memory().after(answer).held(day_of(now)))
        kept *= math.exp(-sum(answer.evidence) / CAPACITY)
    total = sum(held) + 2 * PRIOR
    return [each / total for each in reversed(held)]


def eases(
    scores: Iterable[tuple[Any, float]], concepts: Mapping[Any, Sequence[Hashable]]
) -> dict[Any, float]:
    """Each question's ease beside the others on its concepts, from (question, score) pairs."""
    on_question, on_concept = defaultdict(list), defaultdict(list)
    for question, score in scores:
        on_question[question].append(score)
        for concept in concepts.get(question, ()):
            on_concept[concept].append(score)
    rates = {concept: (sum(each) + 1) / (len(each) + 2) for concept, each in on_concept.items()}
    found = {}
    for question, each in on_question.items():
        if own := concepts.get(question):
            typical = sum(rates[concept] for concept in own) / len(own)
            rate = (sum(each) + EASE_PRIOR * typical) / (len(each) + EASE_PRIOR)
            odds = rate / (1 - rate) * (1 - typical) / typical
            found[question] = min(EASIEST, max(1 - EASIEST, odds / (1 + odds)))
    return found


def final_mastery(
    answers: Iterable[tuple[Any, Any, Sequence[Hashable], float, float]],
) -> dict[Any, dict[Any, float]]:
    """Each student's mastery of each skill, as it stands at their last answer.

    An answer is (student, question, skills, score, seconds), with each student's oldest first.
    """
    log = list(answers)
    firsts = {(student, question): score for student, question, _, score, _ in reversed(log)}
    ease = eases(
        ((question, score) for (_, question), score in firsts.items()),
        {question: skills for _, question, skills, _, _ in log},
    )
    histories = defaultdict(list)
    for student, question, skills, score, seconds in log:
        at = datetime.fromtimestamp(seconds, UTC)
        histories[student].append(
            Observation(question, score, at, ease=ease.get(question, 0.5), concepts=skills)
        )
    return {
        student: {skill: state.at(own[-1].at).value for skill, state in advance({}, own).items()}
        for student, own in histories.items()
    }
