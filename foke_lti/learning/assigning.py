"""Extra practice on one concept, for the students who need work on it."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, override

from foke_core.tracing.mastery import FEWEST_ANSWERS, LEARNING_FROM
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Concept, Member
from foke_lti.learning.models import Assigned, Completion, Link, Mastery
from foke_lti.learning.tracing import trace_member


@dataclass(frozen=True)
class Need:
    """Where extra practice on a concept stands, among some students."""

    can_practise: bool  # it has open questions
    lacking: int  # need work, and have no extra practice in hand
    assigned: int
    done: int

    @property
    def waiting(self) -> int:
        return self.assigned - self.done


def assigned_on(concept: Concept, students: QuerySet[Member]) -> QuerySet[Assigned]:
    return Assigned.objects.filter(link__concepts=concept, member__in=students)


def finished() -> Exists:
    """For a query of `Assigned` rows."""
    done = Completion.objects.filter(member=OuterRef("member"), link=OuterRef("link"), share__gte=1)
    return Exists(done)


def _lacking(concept: Concept, students: QuerySet[Member]) -> QuerySet[Mastery]:
    in_hand = assigned_on(concept, students).exclude(finished()).values_list("member", flat=True)
    judged = concept.masteries.filter(member__in=students, answers__gte=FEWEST_ANSWERS)
    weak = judged.alias(chance=Mastery.value_now()).filter(chance__lt=LEARNING_FROM)
    return weak.exclude(member__in=in_hand)


def _can_practise(concept: Concept) -> bool:
    return open_to_practise(concept.course).filter(tags__concept=concept).exists()


def need_of(concept: Concept, students: QuerySet[Member]) -> Need:
    counts = assigned_on(concept, students).aggregate(
        assigned=Count("id"), done=Count("id", filter=Q(finished()))
    )
    return Need(_can_practise(concept), _lacking(concept, students).count(), **counts)


@transaction.atomic
def assign(concept: Concept, students: QuerySet[Member]) -> int:
    """Returns how many got it. Someone who finished it and still needs work starts again."""
    needy = list(_lacking(concept, students).values_list("member", flat=True))
    if not needy or not _can_practise(concept):
        return 0
    with override(concept.course.language):
        title = gettext("Extra practice: {concept}").format(concept=concept.name)
    link, _ = concept.course.links.update_or_create(
        key=f"extra-{sha256(concept.key.encode()).hexdigest()[:24]}",
        defaults={
            "kind": Link.Kind.PRACTICE,
            "title": title,
            "is_open": True,
            "by_assignment": True,
        },
    )
    link.concepts.set([concept])
    Concept.objects.filter(id=concept.id).update(kept=True)
    now = timezone.now()
    Assigned.objects.bulk_create(
        [Assigned(member_id=member, link=link, at=now) for member in needy],
        update_conflicts=True,
        unique_fields=["member", "link"],
        update_fields=["at"],
    )
    _start_again(link.completions.all(), needy)
    return len(needy)


@transaction.atomic
def withdraw(concept: Concept, students: QuerySet[Member]) -> int:
    """From those who have not finished it."""
    rows = assigned_on(concept, students).exclude(finished())
    members = list(rows.values_list("member", flat=True))
    rows.delete()
    extra = Completion.objects.filter(link__concepts=concept, link__by_assignment=True)
    _start_again(extra, members)
    return len(members)


def _start_again(completions: QuerySet[Completion], members: Collection[int]) -> None:
    completions.filter(member__in=members).delete()
    trace_member.owe(*members)
