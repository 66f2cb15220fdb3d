"""Turns a member's mastery into their next steps and completion."""

from collections import defaultdict
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from foke_core.planning.completion import share_done
from foke_core.planning.path import plan
from foke_core.planning.values import SetWork, Topic
from foke_core.tracing import mastery
from foke_lti.courses.models import Member, Prerequisite
from foke_lti.learning.activities import activities_for
from foke_lti.learning.completion import answered_in_foke, report_completion, update_completion
from foke_lti.learning.models import Link, Path
from foke_lti.learning.outline import known_evidence, open_questions_by_concept, visible_concepts


def replan(member: Member, states: dict[int, mastery.Mastery]) -> None:
    solved = {
        question: score > mastery.PASS
        for question, score in known_evidence(member).values_list("question", "score")
    }
    questions = open_questions_by_concept(member.course)
    topics = _topics(member, states, questions, solved)
    answered = answered_in_foke(member)

    with transaction.atomic():
        update_completion(member, questions, answered)
        now = timezone.now()
        steps = plan(topics, _unfinished(member, questions), now, activities_for(member))
        path = {
            "steps": [asdict(step) for step in steps],
            "done": share_done(questions.values(), answered),
            "planned_at": now,
        }
        Path.objects.update_or_create(member=member, defaults=path)
        if member.counts:
            report_completion.owe(member.id)


def _topics(
    member: Member,
    states: dict[int, mastery.Mastery],
    questions: dict[int, set[int]],
    solved: dict[int, bool],
) -> list[Topic]:
    needs = defaultdict(list)
    links = Prerequisite.objects.filter(after__course=member.course).order_by("-confidence", "id")
    for before, after in links.values_list("before", "after"):
        needs[after].append(before)
    read_at = dict(member.readings.values_list("concept", "read_at"))
    concepts = visible_concepts(member.course).values_list("id", "name", "parent", "readable")
    parents = {parent for _, _, parent, _ in concepts}
    return [
        Topic(
            id=id,
            name=name,
            needs=tuple(needs[id]),
            readable=readable,
            questions=len(questions.get(id, ())),
            unsolved=sum(not solved.get(question) for question in questions.get(id, ())),
            read_at=read_at.get(id),
            mastery=states.get(id),
        )
        for id, name, _, readable in concepts
        # A concept that only groups others is learned through them.
        if id not in parents or id in questions or id in states
    ]


def _unfinished(member: Member, questions: dict[int, set[int]]) -> list[SetWork]:
    links = member.course.links.filter(
        is_open=True, kind__in=[Link.Kind.HOMEWORK, Link.Kind.PRACTICE, Link.Kind.CHECK]
    ).exclude(id__in=member.completions.filter(share__gte=1).values("link"))
    return [
        SetWork(link.id, link.title, link.due_at, link.kind == Link.Kind.CHECK)
        for link in links.prefetch_related("concepts")
        if _can_be_done(link, questions)
    ]


def _can_be_done(link: Link, questions: dict[int, set[int]]) -> bool:
    if link.kind == Link.Kind.PRACTICE:
        return any(concept.id in questions for concept in link.concepts.all())
    return link.kind == Link.Kind.HOMEWORK or bool(questions)
