"""A student's next steps, best first. Each reason states the facts that chose its step."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, islice

from foke_core.planning.values import Elsewhere, SetWork, Step, Topic
from foke_core.tracing.mastery import Level, Mastery

STEPS = 4
DUE_SOON = timedelta(days=2)
REVIEW_AFTER = timedelta(days=14)
JUST_NOW = timedelta(minutes=20)


def plan(
    topics: Sequence[Topic],
    work: Sequence[SetWork],
    now: datetime,
    elsewhere: Sequence[Elsewhere] = (),
) -> list[Step]:
    """`topics` are in teaching order."""
    candidates = chain(
        _pressing(work, now),
        _repairs(topics),
        _under_way(topics),
        _reviews(topics, now),
        _new(topics),
    )
    first: dict[tuple[bool, int], Step] = {}
    # A concept's only question, whose answer has just been shown, goes to the back.
    spent = {t.id for t in topics if t.questions == 1 and _just_answered(t, now)}
    for step in sorted(candidates, key=lambda s: s.kind == "practise" and s.subject in spent):
        first.setdefault((step.kind == "work", step.subject), step)
    # Other set work keeps a place in the list, however many concepts need attention.
    later = [
        Step("work", item.id, item.title, "Your teacher set this.")
        for item in work
        if (True, item.id) not in first
    ]
    outside = list(islice(_outside(topics, elsewhere), 1))
    room = STEPS - bool(later) - len(outside)
    return [*islice(first.values(), room), *outside, *later][:STEPS]


def _outside(topics: Sequence[Topic], elsewhere: Sequence[Elsewhere]) -> Iterator[Step]:
    """Activities in the LMS on a concept under way: new ones, or old ones if it is shaky."""
    for topic in sorted(_latest_first(list(topics)), key=lambda topic: not _shaky(topic)):
        if topic.mastery is None or topic.mastery.level == Level.STRONG:
            continue
        reason = f"{_record(topic.mastery)} on {topic.name}. This activity covers it."
        for item in sorted(elsewhere, key=lambda item: item.tried):
            if topic.id in item.topics and (_shaky(topic) or not item.tried):
                title = f"{'Go over' if item.tried else 'Try'}: {item.title}"
                yield Step("activity", item.id, title, reason, item.url)


def _pressing(work: Sequence[SetWork], now: datetime) -> Iterator[Step]:
    for item in sorted(work, key=lambda item: item.due or now + DUE_SOON):
        if item.due and now <= item.due < now + DUE_SOON:
            yield Step("work", item.id, item.title, "It is due within two days.")
        elif item.is_check:
            yield Step("work", item.id, item.title, "A few questions will show where to start.")


def _repairs(topics: Sequence[Topic]) -> Iterator[Step]:
    by_id = {topic.id: topic for topic in topics}
    for topic in _latest_first([topic for topic in topics if _shaky(topic)]):
        for basis in (by_id[id] for id in topic.needs if id in by_id):
            if _shaky(basis):
                yield from _repair(basis, f", which {topic.name} builds on")
        yield from _repair(topic, "")


def _repair(topic: Topic, because: str) -> Iterator[Step]:
    assert topic.mastery
    facts = f"{_record(topic.mastery)} on {topic.name}{because}."
    just_read = topic.read_at is not None and topic.read_at > topic.mastery.last_at - JUST_NOW
    if topic.readable and not just_read and not topic.mastery.recent[-1]:
        yield _read(topic, f"{facts} The lesson explains it.")
    elif topic.questions:
        yield _practise(topic, f"{facts} Another try will show what has changed.")


def _under_way(topics: Sequence[Topic]) -> Iterator[Step]:
    for topic in _latest_first([topic for topic in topics if topic.unsolved]):
        if topic.mastery is None:
            yield _practise(topic, f"You have read about {topic.name}. See if it has stuck.")
        elif topic.mastery.level != Level.STRONG:
            facts = f"{_record(topic.mastery)} on {topic.name}."
            yield _practise(topic, f"{facts} A little more will show if it is solid.")


def _reviews(topics: Sequence[Topic], now: datetime) -> Iterator[Step]:
    for topic in topics:
        if topic.questions and topic.mastery and now - topic.mastery.last_at > REVIEW_AFTER:
            days = (now - topic.mastery.last_at).days
            yield _practise(topic, f"You last answered on {topic.name} {days} days ago.")


def _new(topics: Sequence[Topic]) -> Iterator[Step]:
    strong = {t.id: t.name for t in topics if t.mastery and t.mastery.level == Level.STRONG}
    shaky = {topic.id for topic in topics if _shaky(topic)}
    untouched = [topic for topic in topics if _touched_at(topic) is None]
    # What rests on a shaky concept waits, but is never locked.
    for topic in sorted(untouched, key=lambda topic: not shaky.isdisjoint(topic.needs)):
        if basis := next((strong[id] for id in topic.needs if id in strong), None):
            reason = f"You are strong on {basis}, which this builds on."
        elif topic is untouched[0]:
            reason = "It is the first concept in your course that you have not started."
        else:
            reason = "You have not started this yet."
        if topic.readable:
            yield _read(topic, reason)
        elif topic.questions:
            yield _practise(topic, reason)


def _shaky(topic: Topic) -> bool:
    mastery = topic.mastery
    if mastery is None or mastery.level == Level.STRONG or all(mastery.recent):
        return False
    return not mastery.recent[-1] or (mastery.level == Level.WEAK and topic.unsolved > 0)


def _just_answered(topic: Topic, now: datetime) -> bool:
    return topic.mastery is not None and now - topic.mastery.last_at < JUST_NOW


def _touched_at(topic: Topic) -> datetime | None:
    times = [topic.read_at, topic.mastery.last_at if topic.mastery else None]
    return max(filter(None, times), default=None)


def _latest_first(topics: list[Topic]) -> list[Topic]:
    touched = {topic.id: at for topic in topics if (at := _touched_at(topic))}
    return sorted((t for t in topics if t.id in touched), key=lambda t: touched[t.id], reverse=True)


def _record(mastery: Mastery) -> str:
    count, missed = len(mastery.recent), mastery.recent.count(False)
    if count == 1:
        return "You missed your first question" if missed else "You got your first question right"
    if missed:
        return f"You missed {missed} of your last {count} questions"
    return f"You got your last {count} questions right"


def _read(topic: Topic, reason: str) -> Step:
    return Step("read", topic.id, f"Read: {topic.name}", reason)


def _practise(topic: Topic, reason: str) -> Step:
    return Step("practise", topic.id, f"Practise: {topic.name}", reason)
