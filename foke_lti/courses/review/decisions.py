"""What waits for review, what a teacher decides, and how often they agree with FOKE."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy

from foke_lti.courses.annotation import tag_course
from foke_lti.courses.map import store
from foke_lti.courses.models import Concept, Course, Insight, MapState, Question, Tag
from foke_lti.courses.signals import course_changed

UNSURE, SURE = 0.5, 0.8
BANDS = {
    0.0: gettext_lazy("Unsure"),
    UNSURE: gettext_lazy("Fairly sure"),
    SURE: gettext_lazy("Sure"),
}  # by where each starts
CHOICES = 5


@dataclass(frozen=True)
class Offer:
    """The first choice that a teacher was shown, which may have changed since."""

    key: str
    confidence: float


@dataclass(frozen=True)
class Band:
    name: str
    low: float
    high: float
    checked: int
    agreed: int
    waiting: int

    @property
    def share(self) -> float:
        return self.agreed / self.checked


def waiting(course: Course) -> QuerySet[Question]:
    """Questions with proposed tags, the most doubtful first."""
    proposed = course.questions.filter(confirmed=False, accepted=False, confidence__isnull=False)
    has_tags = Exists(Tag.objects.filter(question=OuterRef("id")))
    return proposed.filter(has_tags).order_by("confidence", "id")


def next_question(
    course: Course, skipped: Sequence[int], last: Question | None, *, sure: bool
) -> Question | None:
    rows = waiting(course).exclude(id__in=skipped)
    if sure:
        # At random, so that the teacher's agreement with these stands for the whole band.
        ids = list(rows.filter(confidence__gte=SURE).values_list("id", flat=True))
        return rows.filter(id=random.choice(ids)).first() if ids else None
    insight = Insight.objects.filter(question=last).first() if last else None
    if insight and tag_course.owed(course.id).exists():
        # The last choice is still being applied, and may well settle the questions most like it.
        return rows.exclude(key__in=insight.similar).first() or rows.first()
    return rows.first()


def choices(question: Question) -> list[Concept]:
    """Its tags, and then the next likeliest concepts."""
    tags = [tag.concept for tag in question.tags.select_related("concept__parent")]
    candidates = question.course.concepts.filter(key__in=question.candidates)
    known = {concept.key: concept for concept in candidates.select_related("parent")}
    others = [known[key] for key in question.candidates if key in known]
    return list(dict.fromkeys(tags + others))[: max(CHOICES, len(tags))]


def offer_for(question: Question, first: Concept | None) -> Offer | None:
    if first is None or question.confirmed or question.confidence is None:
        return None
    return Offer(first.key, question.confidence)


@transaction.atomic
def choose_tags(question: Question, concept_ids: Sequence[int], offer: Offer | None = None) -> bool:
    """A teacher's choice, which no rebuild undoes and from which the other tags learn.

    False, with nothing changed, if one of the concepts is not on the map.
    """
    course = question.course
    store.lock(course)
    keys = dict(course.concepts.filter(id__in=concept_ids).values_list("id", "key"))
    if keys.keys() != set(concept_ids):
        return False
    question.refresh_from_db(fields=["confirmed", "offered", "offered_confidence"])
    if offer and not question.confirmed:
        question.offered, question.offered_confidence = offer.key, offer.confidence
    question.agreed = question.offered in keys.values() if question.offered else None
    question.confirmed, question.accepted = True, False
    question.save(
        update_fields=["confirmed", "accepted", "offered", "offered_confidence", "agreed"]
    )

    before = set(question.tags.values_list("concept", flat=True))
    question.tags.all().delete()
    Tag.objects.bulk_create(
        Tag(question=question, concept_id=id, source=Tag.Source.TEACHER)
        for id in dict.fromkeys(concept_ids)
    )
    if before != keys.keys():
        course_changed.send(Course, course=course)
    tag_course.owe(course.id)
    return True


@transaction.atomic
def accept_the_rest(course: Course) -> int:
    """The tags stay as they are from now on, and so does the map that they are on."""
    store.lock(course)
    if count := waiting(course).update(accepted=True):
        MapState.objects.filter(course=course).update(edited=True)
    return count


@transaction.atomic
def review_again(course: Course) -> int:
    tag_course.owe(course.id)
    return course.questions.filter(accepted=True).update(accepted=False)


def agreement(course: Course) -> list[Band]:
    bands = []
    for low, high in pairwise([*BANDS, 2]):
        checked = course.questions.filter(
            confirmed=True, offered_confidence__gte=low, offered_confidence__lt=high
        ).aggregate(checked=Count("id"), kept=Count("id", filter=Q(agreed=True)))
        left = waiting(course).filter(confidence__gte=low, confidence__lt=high).count()
        bands.append(
            Band(str(BANDS[low]), low, min(high, 1), checked["checked"], checked["kept"], left)
        )
    return bands
