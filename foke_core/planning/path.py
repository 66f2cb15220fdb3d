"""A student's next steps, best first. Each reason states the facts that chose its step."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from foke_core.content.translation import gettext as _
from foke_core.planning import choices
from foke_core.planning.aims import Aim, aims
from foke_core.planning.routes import Routes
from foke_core.planning.standing import action_on, is_shaky, is_solid, touched_at
from foke_core.planning.telling import day, record
from foke_core.planning.values import Situation, Step, Topic

SHOWN = 4
KEPT = 8  # the rest take the place of steps that are done or dismissed before the next plan
DUE_SOON = timedelta(days=2)
AGREEMENT = 0.1  # of its own worth, what each further source that leads to a step adds
VARIETY = 0.75  # a step counts so much less for each one above it from the same source
FIRST = 100  # a worth that no topic reaches

# For the few topics that lead, the student's chance on the question that would come next.
Foresee = Callable[[list[int]], Mapping[int, float]]


@dataclass(frozen=True)
class Candidate:
    step: Step
    source: str
    worth: float  # predicted gain times fit
    vague: bool = False


def plan(situation: Situation, foresee: Foresee = lambda _leading: {}) -> list[Step]:
    routes = Routes(situation)
    picked = _picked(routes)
    by_key = defaultdict(list)
    for each in (*_on_topics(routes, picked, foresee), *_work(situation), *_outside(routes)):
        by_key[choices.key_of(each.step.kind, each.step.subject)].append(each)
    waiting = []
    for key, alike in by_key.items():
        if key not in routes.dismissed:
            best = _merged(alike)
            worth = best.worth * choices.liking(situation.choices, best.step.kind)
            waiting.append(replace(best, worth=float("inf") if key == picked else worth))
    return _with_names(_with_places_kept(_varied(waiting))[:KEPT], situation)


def _picked(routes: Routes) -> choices.Key | None:
    """A chosen step comes first until they have made a start on it."""
    found = choices.chosen(routes.situation.choices, routes.situation.now - choices.CHOSEN_FOR)
    if found is None:
        return None
    (kind, subject), at = found
    topic = routes.topics.get(subject) if kind == "topic" else None
    return None if topic and (touched_at(topic) or at) > at else (kind, subject)


def _on_topics(routes: Routes, picked: choices.Key | None, foresee: Foresee) -> Iterator[Candidate]:
    topics = list(filter(routes.is_open, routes.situation.topics))
    own = [t for t in topics if picked == ("topic", t.id) and not is_solid(t)]
    chosen = (Aim("choice", topic, 0, _("You chose {it}."), "none", vague=True) for topic in own)
    aimed = (*aims(routes.situation, topics), *chosen)
    paths = [(route, aim) for aim in aimed for route in routes.to(aim)]
    paths.sort(key=lambda path: -routes.gain(path[0]) * path[1].fit)
    routes.chances = foresee(list(dict.fromkeys(route[0].id for route, _aim in paths))[:SHOWN])
    for route, aim in paths:
        vague = aim.vague or not (aim.why or route[1:])
        yield Candidate(_first_step(route, aim), aim.source, routes.gain(route) * aim.fit, vague)


def _first_step(route: list[Topic], aim: Aim) -> Step:
    first, kind, name = route[0], action_on(route[0]), aim.topic.name
    assert kind
    facts = {"record": record(first), "name": name}
    if len(route) == 1:
        lesson = _("Another reading may help.") if first.read_at else _("The lesson explains it.")
        advice = lesson if kind == "read" else _("Practice should help.")
        # Translators: "it" and "It" stand for a concept that has just been named.
        why = aim.why.replace("{it}", _("it")).replace("{It}", _("It"))
        reason, also = f"{facts['record']}. {why or advice}", why
    else:
        link = _("{record}, which {name} builds on.")
        link = link if len(route) == 2 else _("{record}, which leads to {name}.")
        why = aim.why.replace("{it}", name).replace("{It}", name) or f"{record(aim.topic)}."
        leads = _("It leads to {name}.").format(name=name)
        reason, also = f"{link.format(**facts)} {why}", f"{leads} {why}"
    title = _("Read: {name}") if kind == "read" else _("Practise: {name}")
    return Step(
        kind,
        first.id,
        (_("Review: {name}") if aim.source == "review" else title).format(name=first.name),
        reason,
        also=(also,),
        then=tuple(topic.name for topic in route[1:]),
        answers_on=first.id if first.tries else aim.topic.id if aim.topic.tries else None,
    )


def _work(situation: Situation) -> Iterator[Candidate]:
    now = situation.now
    answers = sum(len(topic.tries) for topic in situation.topics)
    for item in situation.work:
        reason, worth = _("Your teacher set this."), 0.3 if item.is_check else 0.6
        if item.due:
            left = item.due - now
            due = _("It is due on {day}.") if left >= timedelta(0) else _("It was due on {day}.")
            reason = due.format(day=day(item.due, now))
            if timedelta(0) <= left < DUE_SOON:
                worth = FIRST * (3 - left / DUE_SOON)
            elif abs(left) < timedelta(days=7):
                worth = 1.2
        # Once their answers have placed them, the check is set work like any other.
        if item.is_check and worth < FIRST and answers < 30:
            reason, worth = _("A few questions will show where to start."), FIRST
        if item.is_personal:
            reason, worth = _("Your teacher chose this for you, from your answers."), FIRST
        yield Candidate(Step("work", item.id, item.title, reason), "set", worth)


def _outside(routes: Routes) -> Iterator[Candidate]:
    """Activities in the LMS on a topic under way: new ones, or old ones if it is shaky."""
    for item in routes.situation.elsewhere:
        for topic in (routes.topics[id] for id in sorted(item.topics) if id in routes.topics):
            if touched_at(topic) and not is_solid(topic) and (is_shaky(topic) or not item.tried):
                title = _("Go over: {title}") if item.tried else _("Try: {title}")
                step = Step(
                    "activity",
                    item.id,
                    title.format(title=item.title),
                    _("{record}. This activity covers it.").format(record=record(topic)),
                    item.url,
                    answers_on=topic.id if topic.tries else None,
                )
                yield Candidate(step, "lms", routes.gain([topic]) * (0.8 if item.tried else 1.1))


def _merged(alike: list[Candidate]) -> Candidate:
    """One candidate for a step that several paths begin with. Each source speaks once."""
    by_source = defaultdict(list)
    for each in sorted(alike, key=lambda each: -each.worth):
        by_source[each.source].append(each)
    most, *less = (own[0].worth for own in by_source.values())
    # The shortest path is the easiest to check.
    voices = [min(own, key=lambda each: len(each.step.then)) for own in by_source.values()]
    best, *others = sorted(voices, key=lambda each: each.vague)
    also = tuple(why for each in others if not each.vague for why in each.step.also)
    return Candidate(replace(best.step, also=also), voices[0].source, most + AGREEMENT * sum(less))


def _varied(waiting: list[Candidate]) -> list[Step]:
    used: Counter[str] = Counter()
    steps = []
    while waiting:
        best = max(waiting, key=lambda each: each.worth * VARIETY ** used[each.source])
        waiting = [each for each in waiting if each is not best]
        used[best.source] += 1
        steps.append(best.step)
    return steps


def _with_places_kept(steps: list[Step]) -> list[Step]:
    """Set work and the LMS each keep a place in sight, however many topics need attention."""
    kept = {next((s for s in steps if s.kind == kind), None) for kind in ("work", "activity")}
    others = [step for step in steps if step not in kept]
    in_sight = kept | set(others[: SHOWN - (len(steps) - len(others))])
    return sorted(steps, key=lambda step: step not in in_sight)


def _with_names(steps: list[Step], situation: Situation) -> list[Step]:
    texts = [" ".join([step.reason, *step.also, *step.then]) for step in steps]
    names = {topic.id: topic.name for topic in situation.topics} | dict(situation.trees)
    every_text = " ".join(texts)
    named = {id: name for id, name in names.items() if name in every_text}
    return [
        replace(step, names=tuple(id for id, name in named.items() if name in text))
        for step, text in zip(steps, texts, strict=True)
    ]
