"""Fits each course's sequencer to its reading feedback, and ranks a member's readings with it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from functools import lru_cache

import numpy as np
from django.db.models import F, Q
from django.utils import timezone

from foke_core.planning.sequencer.ranker import Followers, Ranker
from foke_core.planning.sequencer.values import EASY, HARD, LEARNED, Corpus, Log
from foke_core.planning.values import Ranked
from foke_core.tracing.mastery import Level
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Concept, Course, Member, Prerequisite
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.jobs.owed import job
from foke_lti.learning.models import CourseSequencer, ReadingFeedback

VERDICTS = {"easy": EASY, "learned": LEARNED, "hard": HARD}
FEWEST = 10  # verdicts; until then, paths go by the map and the course order alone
STUDENTS, STEPS = 400, 200  # a fit takes the most recently active, and their latest verdicts
EXPLORERS = 50  # until so many have given verdicts, little-tried readings get a bonus
GROWTH, STALE = 1.1, timedelta(days=1)


def rank_readings(member: Member, names: Mapping[int, str]) -> list[Ranked]:
    """Best first; none before the first fit. Only workers call this.

    `names` are the readings that may be offered, and no reason names any other.
    """
    stored = CourseSequencer.objects.filter(course=member.course_id).defer("model").first()
    if stored is None:
        return []
    place = {concept: number for number, concept in enumerate(stored.readings)}
    said = member.reading_feedback.values_list("concept", "verdict")
    history = [(place[concept], VERDICTS[verdict]) for concept, verdict in said if concept in place]
    strong = [row.concept_id for row in member.masteries.all() if row.level == Level.STRONG]
    mastered = [place[concept] for concept in strong if concept in place]
    # Seeded, so that a student's ranking moves only when something has happened.
    explore = np.random.default_rng(member.id) if stored.trial["students"] < EXPLORERS else None
    ranked = _ranker(stored.id, stored.basis).rank(history, mastered, explore)

    def reason(followers: Followers | None) -> str:
        if not followers or not (key := names.get(stored.readings[followers.key])):
            return ""
        return (
            f"You have covered {key}. Of {followers.readers} students who read this after that, "
            f"{followers.learned} said that they learned something."
        )

    return [
        Ranked(concept, each.chance, reason(each.followers))
        for each in ranked
        if (concept := stored.readings[each.document]) in names
    ]


@lru_cache(maxsize=16)
def _ranker(row_id: int, _basis: str) -> Ranker:
    return Ranker.from_bytes(bytes(CourseSequencer.objects.get(id=row_id).model))


def fit_sequencers() -> None:
    fitted = F("member__course__sequencer__fitted_at")
    news = ReadingFeedback.objects.filter(Q(at__gt=fitted) | Q(member__course__sequencer=None))
    fit_sequencer.owe(*news.order_by().values_list("member__course", flat=True).distinct())


@job("slow")
def fit_sequencer(course_id: int) -> None:
    if not (course := Course.objects.filter(id=course_id).first()):
        return
    feedback = ReadingFeedback.objects.filter(member__in=course.students())
    said = list(feedback.values_list("member", "concept", "verdict"))
    readings = _readings(course, {concept for _, concept, _ in said})
    place = {concept.id: number for number, concept in enumerate(readings)}
    said = [row for row in said if row[1] in place]
    if len(said) < FEWEST or len(place) < 2 or _is_fresh(course, list(place), len(said)):
        return
    from foke_core.planning.sequencer.trial import fit

    histories = defaultdict(list)
    for member, concept, verdict in reversed(said):
        histories[member].append((place[concept], VERDICTS[verdict]))
    log = Log.of([each[:STEPS][::-1] for each in histories.values()][:STUDENTS][::-1])
    ranker, trial = fit(_corpus(course, readings, place), log)
    fitted = {
        "readings": list(place),
        "serving": "graph" if ranker.graph else "planner",
        "model": ranker.to_bytes(),
        "trial": {"verdicts": len(said), "students": len(log)} | (asdict(trial) if trial else {}),
        "basis": digest(f"{course_id} {list(place)} {said}"),
    }
    CourseSequencer.objects.update_or_create(course=course, defaults=fitted)


def _readings(course: Course, read: set[int]) -> list[Concept]:
    """A concept that only groups others is no step, so nothing must wait for it."""
    groups = set(course.concepts.values_list("parent", flat=True)) - read
    concepts = course.concepts.filter(lesson__is_open=True)
    return [concept for concept in concepts if concept.id not in groups]


def _is_fresh(course: Course, readings: list[int], verdicts: int) -> bool:
    recent = CourseSequencer.objects.filter(course=course, fitted_at__gt=timezone.now() - STALE)
    last = recent.defer("model").first()
    return bool(last and last.readings == readings and verdicts < GROWTH * last.trial["verdicts"])


def _corpus(course: Course, readings: list[Concept], place: dict[int, int]) -> Corpus:
    from foke_core.planning.sequencer.keywords import corpus_of

    sections = {
        (lesson.name, number): section
        for lesson in course.lessons.filter(is_open=True)
        for number, section in enumerate(lesson.document.sections)
    }
    sources = [[(s["lesson"], s["section"]) for s in concept.sources] for concept in readings]
    texts = ["\n".join(sections[s].text for s in own if s in sections) for own in sources]
    links = Prerequisite.objects.filter(after__course=course).values_list("before", "after")
    needs = [(place[a], place[b]) for a, b in links if a in place and b in place]
    return corpus_of([each.name for each in readings], texts, needs, CourseEncoder(course))
