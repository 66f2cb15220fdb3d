"""A class's embedding, stored as similar learners and as suggestions for the map."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np
from django.db import transaction

from foke_core.forest.editing.values import Link
from foke_core.profiles.prerequisites import Suggestion
from foke_core.profiles.values import Cohort, Relation, Triple
from foke_core.tracing.values import Questions
from foke_lti.courses.map.changes import suggest_links
from foke_lti.courses.models import Concept, Course, Prerequisite, Related
from foke_lti.courses.trees import by_tree
from foke_lti.learning.history import Row, by_member
from foke_lti.learning.models import Likeness, Portrait, Profile

if TYPE_CHECKING:
    from foke_core.profiles.contest import Contest

FEWEST_LEARNERS, FEWEST_ANSWERS = 6, 3


def embed_class(course: Course, rows: list[Row], questions: Questions) -> dict[str, Any]:
    """Returns how the embedding and the simple rules compared."""
    apart = set(Profile.objects.filter(member__course=course, compared=False).values_list("member"))
    histories = {
        member: own
        for member, own in by_member(rows).items()
        if len(own) >= FEWEST_ANSWERS and (member,) not in apart
    }
    members, concepts = (
        list(histories),
        list(course.concepts.only("course", "key", "name", "parent")),
    )
    if len(members) < FEWEST_LEARNERS or len(concepts) < 2:
        return {}
    from foke_core.profiles.contest import study
    from foke_core.tracing.selection import held_back

    held = held_back(members)
    found = study(_cohort(course, histories, concepts, questions), np.isin(members, list(held)))
    with transaction.atomic():
        Likeness.objects.filter(member__course=course).delete()
        Portrait.objects.filter(member__course=course).delete()
        likenesses = [
            Likeness(member_id=member, other_id=members[other], rank=rank)
            for member, others in zip(members, found.similar, strict=True)
            for rank, other in enumerate(others)
        ]
        Likeness.objects.bulk_create(likenesses, batch_size=5000)
        if found.learners.embedding_wins:
            Portrait.objects.bulk_create(
                Portrait(member_id=member, attention=weights)
                for member, weights in zip(members, found.attention.tolist(), strict=True)
            )
    suggest_links(course, [_link(each, concepts) for each in found.suggestions])
    return {"learners": _outcome(found.learners), "links": _outcome(found.links)}


def _cohort(
    course: Course, histories: dict[int, list[Row]], concepts: list[Concept], questions: Questions
) -> Cohort:
    rows = [row for own in histories.values() for row in own]
    number = {concept.id: n for n, concept in enumerate(concepts)}
    topic = {c.id: n for n, tree in enumerate(by_tree(concepts)) for c in tree.concepts}
    asked, question = np.unique([row.question for row in rows], return_inverse=True)
    tags = [questions[id].concepts if id in questions else () for id in asked.tolist()]
    joined = {
        Relation.PREREQUISITE: Prerequisite.objects.filter(after__course=course)
        .order_by("id")
        .values_list("before", "after"),
        Relation.PART_OF: [(concept.id, concept.parent_id) for concept in concepts],
        Relation.RELATED: Related.objects.filter(first__course=course)
        .order_by("id")
        .values_list("first", "second"),
    }
    said = _attributes(course)
    return Cohort(
        learner=np.repeat(np.arange(len(histories)), [len(own) for own in histories.values()]),
        question=question,
        score=np.array([row.score for row in rows]),
        seconds=np.array([row.at.timestamp() for row in rows]),
        hints=np.array([row.hints for row in rows]),
        attributes=[said[member] for member in histories],
        tags=[[number[id] for id in own if id in number] for own in tags],
        topics=[topic[concept.id] for concept in concepts],
        triples=[
            Triple(number[head], relation, number[tail])
            for relation, pairs in joined.items()
            for head, tail in pairs
            if head in number and tail in number
        ],
    )


def _attributes(course: Course) -> dict[int, set[str]]:
    said = defaultdict(set)
    for profile in Profile.objects.filter(member__course=course).prefetch_related("topics"):
        said[profile.member_id] = {
            *(f"goal {profile.goal}" for _ in profile.goal[:1]),
            *(f"topic {topic.id}" for topic in profile.topics.all()),
            *(f"prefers {preference}" for preference in profile.preferences),
            *re.findall(r"\w{4,}", profile.interests.casefold()),
        }
    return said


def _link(found: Suggestion, concepts: list[Concept]) -> Link:
    before, after = concepts[found.before], concepts[found.after]
    reason = (
        f"From {found.learners} students' answers: the half who did better on “{before.name}” "
        f"scored {found.if_better:.0%} on “{after.name}”, and the others {found.if_worse:.0%}. "
        "Their other results do not account for that."
    )
    return Link(kind="prerequisite", first=before.key, second=after.key, reason=reason)


def _outcome(contest: "Contest") -> dict[str, Any]:
    return {"cases": len(contest.rule), "embedding_wins": contest.embedding_wins}
