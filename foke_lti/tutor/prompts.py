"""Filling a course's templates for one student, and rewarding those that helped."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.utils import timezone
from django.utils.translation import override

from foke_core.tutoring import bandit
from foke_core.tutoring.prompts import TEMPLATES, Purpose
from foke_lti.courses.models import Concept, Course, Member, Related
from foke_lti.jobs.schedule import every
from foke_lti.learning.models import Evidence, Profile
from foke_lti.learning.outline import known_evidence, visible_concepts
from foke_lti.learning.support.decisions import weights_for
from foke_lti.tutor.models import Prompt, Template
from foke_lti.tutor.names import without_names

LATER_ANSWERS = 3
WAIT_FOR_ANSWERS = timedelta(days=7)
SETTLING = timedelta(minutes=10)
MASTERY = {"weak": "low", "learning": "partial", "strong": "strong"}


def templates_of(course: Course) -> list[Template]:
    if not course.templates.exists():
        defaults = [
            Template(course=course, purpose=purpose, name=name, **dict(parts))
            for purpose, variants in TEMPLATES.items()
            for name, parts in variants.items()
        ]
        Template.objects.bulk_create(defaults, ignore_conflicts=True)
    return list(course.templates.all())


def records_of(course: Course) -> dict[int, bandit.Record]:
    """By template. What a teacher tries out as a student does not count."""
    rows = Prompt.objects.filter(template__course=course, member__in=course.students())
    sums = rows.values_list("template").annotate(
        rewards=Count("rating") + Count("success"),
        total=Sum("rating", default=0.0) + Sum("success", default=0.0),
    )
    return {template: bandit.Record(rewards, total) for template, rewards, total in sums}


def build_prompt(member: Member, purpose: Purpose, concept_ids: Sequence[int]) -> Prompt:
    """On the first of the concepts that students may see. Call `served` if a reply comes of it."""
    visible = visible_concepts(member.course).in_bulk(concept_ids)
    concept = next((visible[id] for id in concept_ids if id in visible), None)
    variants = [one for one in templates_of(member.course) if one.purpose == purpose and one.in_use]
    records = records_of(member.course)
    known = [records.get(one.id, bandit.Record()) for one in variants]
    template = variants[bandit.choose(known, random.Random())]
    facts = _learner(member, concept) | (_forest(member.course, concept) if concept else {})
    wording = "".join(dict(template.parts).values())
    return member.prompts.create(
        template=template,
        name=template.name,
        concept=concept.key if concept else "",
        facts={slot: fact for slot, fact in facts.items() if fact and f"{{{slot}}}" in wording},
        filled=template.parts.fill(facts).model_dump(),
    )


def served(prompt: Prompt) -> None:
    Prompt.objects.filter(id=prompt.id, settled=None).update(settled=False)


def rate(prompt: Prompt, *, helpful: bool) -> None:
    Prompt.objects.filter(id=prompt.id, settled__isnull=False).update(rating=float(helpful))


def _forest(course: Course, concept: Concept) -> dict[str, str]:
    def names(among: Q) -> str:
        return ", ".join(visible_concepts(course).filter(among).values_list("name", flat=True)[:3])

    pairs = Related.objects.filter(Q(first=concept) | Q(second=concept))
    linked = {id for pair in pairs.values_list("first", "second") for id in pair}
    return {
        "concept": concept.name,
        "builds_on": names(Q(id__in=concept.needs.values("before"))),
        "related": names(Q(id__in=linked - {concept.id})),
    }


@override("en")  # the language of every prompt
def _learner(member: Member, concept: Concept | None) -> dict[str, str]:
    from foke_core.tutoring.writing import support_asked

    profile = Profile.of(member)
    mastery = member.masteries.filter(concept=concept).first()
    preferred = (Profile.Preference(one).label.lower() for one in profile.preferences)
    interests = " ".join(without_names(member, profile.interests)[0].split())
    return {
        "mastery": MASTERY.get(mastery.level, "") if mastery else "",
        "goal": profile.get_goal_display().lower(),
        "interests": interests and f"“{interests}”",
        "preferences": ", ".join(preferred),
        "support": support_asked(weights_for(member, concept.id if concept else None)),
    }


@every(seconds=SETTLING.total_seconds())
def settle_prompts() -> None:
    """Success is the mean of the student's next unaided answers on the concept."""
    now = timezone.now()
    lately = Evidence.objects.filter(member=OuterRef("member"), recorded_at__gt=now - 2 * SETTLING)
    waiting = Prompt.objects.filter(
        Q(at__lt=now - WAIT_FOR_ANSWERS) | Exists(lately), settled=False
    )
    for prompt in waiting.select_related("member"):
        answers = known_evidence(prompt.member).filter(
            question__tags__concept__key=prompt.concept,
            answered_at__range=(prompt.at, prompt.at + WAIT_FOR_ANSWERS),
            hints=0,
        )
        scores = list(answers.values_list("score", flat=True)[:LATER_ANSWERS])
        success = sum(scores) / len(scores) if scores else None
        done = len(scores) == LATER_ANSWERS or prompt.at + WAIT_FOR_ANSWERS < now
        if done or success != prompt.success:
            Prompt.objects.filter(id=prompt.id).update(success=success, settled=done)
