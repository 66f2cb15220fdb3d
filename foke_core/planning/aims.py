"""Topics worth heading for, from each source, with how well that fits the student and why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice
from typing import Literal

from foke_core.content.translation import gettext as _
from foke_core.content.translation import ngettext
from foke_core.planning.standing import (
    action_on,
    is_new,
    is_shaky,
    is_solid,
    review_gap,
    review_overdue,
    touched_at,
)
from foke_core.planning.telling import day
from foke_core.planning.trees import next_tree
from foke_core.planning.values import Situation, Topic

PER_SOURCE = 4
LATER = 0.85  # each further aim of a source fits so much less
FEWEST_PEERS = 3  # so that no classmate's verdict can be told
IN_SIGHT = 21  # days before a date from which it counts


def _why(sentence: str, **facts: object) -> str:
    return sentence.format(it="{it}", It="{It}", **facts)


@dataclass(frozen=True)
class Aim:
    source: str
    topic: Topic
    fit: float  # 1 is simply going on with the course
    why: str  # a sentence, in which {it} or {It} is the topic
    # The prerequisites that its path takes in: none, the shaky ones, or also those not started.
    through: Literal["none", "shaky", "new"] = "shaky"
    vague: bool = False  # any other reason for the same step says more


def aims(situation: Situation, open_topics: list[Topic]) -> Iterator[Aim]:
    """`open_topics` are those that the student has not dismissed."""
    to_do = [t for t in open_topics if not is_solid(t) and (action_on(t) or is_shaky(t))]
    begun = [(at, topic) for topic in to_do if (at := touched_at(topic))]
    latest_first = [topic for _at, topic in sorted(begun, key=lambda each: each[0], reverse=True)]
    unread = {topic.id: topic for topic in to_do if action_on(topic) == "read"}
    for source in (
        (Aim("pin", t, 3.5, _("Your teacher has pinned {it}.")) for t in to_do if t.pinned),
        _dated(situation, to_do),
        _for_work(situation, to_do),
        _goal(situation, to_do),
        _repairs(situation, latest_first),
        _under_way(situation, latest_first),
        _reviews(situation, open_topics),
        _peers(situation, unread),
        _sequenced(situation, unread),
        _next_tree(situation, to_do),
        _in_order(situation, to_do),
        _to_confirm(open_topics),
        _to_finish(open_topics),
    ):
        for n, aim in enumerate(islice(source, PER_SOURCE)):
            yield replace(aim, fit=aim.fit * LATER**n)


def _dated(situation: Situation, to_do: list[Topic]) -> Iterator[Aim]:
    today = situation.now.date()
    dated = [(t.due, t) for t in to_do if t.due and (t.due - today).days <= IN_SIGHT]
    for due, topic in sorted(dated, key=lambda p: (-_urgency(p[0], today), not is_shaky(p[1]))):
        wants = _("Your teacher wants {it} learned by {day}.")
        wanted = _("Your teacher wanted {it} learned by {day}.")
        why = _why(wants if due >= today else wanted, day=day(due, situation.now))
        yield Aim("date", topic, 0.4 + 3 * _urgency(due, today), why, "new")


def _for_work(situation: Situation, to_do: list[Topic]) -> Iterator[Aim]:
    for work in situation.work:
        if work.due and timedelta(0) <= work.due - situation.now <= timedelta(days=IN_SIGHT):
            needs = _("“{title}”, due on {day}, needs {it}.")
            why = _why(needs, title=work.title, day=day(work.due, situation.now))
            fit = 0.6 + 2.8 * _urgency(work.due.date(), situation.now.date())
            yield from (Aim("work", t, fit, why) for t in to_do if t.id in work.topics)


def _goal(situation: Situation, to_do: list[Topic]) -> Iterator[Aim]:
    goal, today = situation.goal, situation.now.date()
    if goal is None or (goal.kind == "exam" and goal.by and goal.by < today):
        return
    wanted = [t for t in to_do if not goal.topics or t.id in goal.topics]
    fit = 2.4 + (_urgency(goal.by, today) if goal.by and goal.by >= today else 0)
    if goal.kind == "exam":
        why = _("You are preparing for an exam, and {it} is one of your larger gaps.")
        if goal.by:
            dated = _(
                "You are preparing for an exam on {day}, and {it} is one of your larger gaps."
            )
            why = _why(dated, day=day(goal.by, situation.now))
        wanted.sort(key=lambda t: t.mastery.value if t.mastery else 0.45)
    elif goal.kind == "topic":
        why = _("You chose a goal that includes {it}.")
        wanted *= bool(goal.topics)
    else:
        why = _("You want to catch up, and {it} is one of your earliest gaps.")
        wanted = [topic for topic in wanted if is_new(topic) or is_shaky(topic)]
    yield from (Aim("goal", topic, fit, why, "new") for topic in wanted)


def _repairs(situation: Situation, latest_first: list[Topic]) -> Iterator[Aim]:
    for topic in filter(is_shaky, latest_first):
        stuck = topic.verdict == "hard" or sum(not t.right for t in topic.tries[-3:]) > 1
        yield Aim(
            "repair", topic, 1.7 * _freshness(topic, situation), "", "new" if stuck else "shaky"
        )


def _under_way(situation: Situation, latest_first: list[Topic]) -> Iterator[Aim]:
    for topic in latest_first:
        if not is_shaky(topic):
            more, read = _("A few more will show if it is solid."), _("See if it has stuck.")
            why = more if topic.tries else read
            yield Aim("begun", topic, 1.4 * _freshness(topic, situation), why, "none", vague=True)


def _reviews(situation: Situation, topics: list[Topic]) -> Iterator[Aim]:
    late = [(review_overdue(t, situation.now), t) for t in topics if t.tries and t.askable]
    for overdue, topic in sorted(late, key=lambda pair: -pair[0]):
        if overdue >= 1 and not is_shaky(topic) and action_on(topic) == "practise":
            last, days = day(topic.tries[-1].at, situation.now), review_gap(topic).days
            why = _("The last was on {day}, and a review falls due after {days} days.")
            yield Aim(
                "review", topic, 1.2 * min(2, overdue**0.5), _why(why, day=last, days=days), "none"
            )


def _peers(situation: Situation, unread: dict[int, Topic]) -> Iterator[Aim]:
    told = [(unread[id], verdicts) for id, verdicts in situation.peers.items() if id in unread]
    rated = [((sum(v) + 1) / (len(v) + 2), t, v) for t, v in told if sum(v) >= FEWEST_PEERS]
    for share, topic, verdicts in sorted(rated, key=lambda each: -each[0]):
        if share > 0.6:
            why = _(
                "{some} of {count} students with answers like yours "
                "learned from reading about {it}."
            )
            why = _why(why, some=sum(verdicts), count=len(verdicts))
            yield Aim("peers", topic, 0.5 + 0.8 * share, why, "none")


def _sequenced(situation: Situation, unread: dict[int, Topic]) -> Iterator[Aim]:
    for reading in islice((each for each in situation.ranked if each.topic in unread), 1):
        why = reading.reason or _("Of your readings, {it} is predicted to teach you most just now.")
        yield Aim("sequencer", unread[reading.topic], 1.15, why, "none", vague=not reading.reason)


def _next_tree(situation: Situation, to_do: list[Topic]) -> Iterator[Aim]:
    first = {t.tree: t for t in reversed(to_do) if is_new(t) and t.tree in situation.trees}
    begun = {topic.tree for topic in situation.topics if not is_new(topic)}
    found = next_tree(situation, first)
    # Misses in the opening check give a tree some mastery, but they are no beginning.
    if found is None or found[1] not in begun & situation.trees.keys():
        return
    tree, basis = found
    name = situation.trees[basis]
    if tree == basis:
        why = _why(_("{It} comes next in {tree}, which you have begun."), tree=name)
        yield Aim("tree", first[tree], 1.05, why, "none")
    else:
        # A new tree waits until those that are begun have been gone through.
        fit = 0.9 if tree not in begun and begun & first.keys() else 1.2
        left = any(topic.tree == basis and is_new(topic) for topic in situation.topics)
        partway = _("You have begun {tree}, which leads on to {next}.")
        through = _("You have been through {tree}, which leads on to {next}.")
        why = _why(partway if left else through, tree=name, next=situation.trees[tree])
        yield Aim("tree", first[tree], fit, why, "none")


def _in_order(situation: Situation, to_do: list[Topic]) -> Iterator[Aim]:
    placed = any(topic.placed and not topic.tries for topic in situation.topics)
    for n, topic in enumerate(filter(is_new, to_do)):
        if n:
            why = _("{It} comes soon in your course.")
        elif placed:
            why = _("{It} comes first among what your opening check did not find you to know.")
        else:
            why = _("{It} comes next in your course.")
        yield Aim("order", topic, 1.1, why, vague=bool(n))


def _to_confirm(topics: Iterable[Topic]) -> Iterator[Aim]:
    for topic in topics:
        if not topic.tries and topic.askable and is_solid(topic):
            yield Aim("confirm", topic, 0.8, _("A question will confirm that you know it."), "none")


def _to_finish(topics: Iterable[Topic]) -> Iterator[Aim]:
    """A student who knows a concept must still be led to the whole of the path's score."""
    for topic in topics:
        if topic.to_finish and topic.askable and topic.tries and is_solid(topic):
            why = ngettext(
                "One more question will complete your practice on {it}.",
                "{count} questions will complete your practice on {it}.",
                topic.to_finish,
            )
            yield Aim("finish", topic, 0.4, _why(why, count=topic.to_finish), "none")


def _urgency(due: date, today: date) -> float:
    """1 on the day. It falls away slowly before that, and quickly after."""
    days = (due - today).days
    return 1 / (1 + (days / 5 if days >= 0 else -days / 3))


def _hours_since(topic: Topic, situation: Situation) -> float:
    at = touched_at(topic)
    return max(0, (situation.now - at) / timedelta(hours=1)) if at else float("inf")


def _freshness(topic: Topic, situation: Situation) -> float:
    """What a student is working on keeps its place."""
    return 1 + 0.6 / (1 + _hours_since(topic, situation) / 12)
