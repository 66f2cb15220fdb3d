"""Fits each course's sequencer to its reading feedback, and ranks a member's readings with it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from functools import lru_cache

import numpy as np
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_core.planning.sequencer.ranker import Followers, Ranker
from foke_core.planning.sequencer.values import EASY, HARD, LEARNED, Corpus, Log
from foke_core.planning.values import Ranked
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Concept, Course, Member, Prerequisite
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.jobs.owed import job
from foke_lti.learning.models import CourseSequencer, ReadingFeedback
from foke_lti.prepared import Prepared

VERDICTS = {"easy": EASY, "learned": LEARNED, "hard": HARD}
FEWEST = 10  # verdicts; until then, paths go by the map and the course order alone
STUDENTS, STEPS = 400, 200  # a fit takes the most recently active, and their latest verdicts
EXPLORERS = 50  # until so many have given verdicts, little-tried readings get a bonus
STUDENTS_KEPT = 1024
GROWTH, STALE = 1.1, timedelta(days=1)


def rank_readings(
    member: Member, names: Mapping[int, str], said: list[tuple[int, str]], strong: list[int]
) -> list[Ranked]:
    """Best first; none before the first fit. Only workers call this.

    `names` are the readings that may be offered, and no reason names any other. `said` are the
    member's verdicts on readings, and `strong` the concepts that they have mastered.
    """
    if not (fitted := _fitted.first(member.course_id)):
        return []
    ranked = _ranked(*fitted, member.id, tuple(said), frozenset(strong))

    def reason(followers: Followers) -> str:
        if not (key := names.get(followers.key)):
            return ""
        return _(
            "You have covered {key}. Of {readers} students who read this after that, "
            "{learned} said that they learned something."
        ).format(key=key, readers=followers.readers, learned=followers.learned)

    return [
        Ranked(concept, chance, reason(followers) if followers else "")
        for concept, chance, followers in ranked
        if concept in names
    ]


@Prepared
def _fitted(course_id: int) -> "QuerySet[CourseSequencer, tuple[int, str]]":
    return CourseSequencer.objects.filter(course=course_id).values_list("id", "basis")


# Most answers change neither a student's verdicts nor what they have mastered.
@lru_cache(STUDENTS_KEPT)
def _ranked(
    row_id: int,
    basis: str,
    member_id: int,
    said: tuple[tuple[int, str], ...],
    strong: frozenset[int],
) -> list[tuple[int, float, Followers | None]]:
    """Each concept with its chance, and its followers with a concept's id for their key."""
    ranker, readings, students = _ranker(row_id, basis)
    place = {concept: number for number, concept in enumerate(readings)}
    history = [(place[concept], VERDICTS[verdict]) for concept, verdict in said if concept in place]
    mastered = sorted(place[concept] for concept in strong if concept in place)
    # Seeded, so that a student's ranking moves only when something has happened.
    explore = np.random.default_rng(member_id) if students < EXPLORERS else None
    return [
        (readings[document], chance, others and others._replace(key=readings[others.key]))
        for document, chance, others in ranker.rank(history, mastered, explore)
    ]


@lru_cache(maxsize=16)
def _ranker(row_id: int, _basis: str) -> tuple[Ranker, list[int], int]:
    stored = CourseSequencer.objects.get(id=row_id)
    return Ranker.from_bytes(bytes(stored.model)), stored.readings, stored.trial["students"]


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
    readings = _readings(course, {concept for _member, concept, _verdict in said})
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
