"""What an edit of the map does to tags, in a form that can be taken back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TypedDict

from django.db.models import QuerySet

from foke_lti.courses.models import Course, Question, Tag


class Tagged(TypedDict):
    """One question's tags."""

    concepts: list[int]
    source: str
    accepted: bool


class Retagging(TypedDict):
    question: int
    before: Tagged
    after: Tagged


def tagged(questions: QuerySet[Question]) -> dict[int, Tagged]:
    found = {
        id: Tagged(concepts=[], source=Tag.Source.TEACHER if confirmed else "", accepted=accepted)
        for id, confirmed, accepted in questions.values_list("id", "confirmed", "accepted")
    }
    tags = Tag.objects.filter(question__in=questions)
    for id, concept, source in tags.values_list("question", "concept", "source"):
        found[id]["concepts"].append(concept)
        found[id]["source"] = found[id]["source"] or source
    return found


def pass_on(course: Course, heirs: Mapping[int, int | None]) -> list[Retagging]:
    """Give the tags of concepts to their heirs. A question left with none goes back to review."""
    affected = Tag.objects.filter(concept__in=heirs).values("question")
    changes = []
    for id, before in tagged(course.questions.filter(id__in=affected)).items():
        concepts = [heir for own in before["concepts"] if (heir := heirs.get(own, own))]
        after = Tagged(concepts=[], source="", accepted=False)
        if concepts:
            after = {**before, "concepts": list(dict.fromkeys(concepts))}
        changes.append(Retagging(question=id, before=before, after=after))
    _write({change["question"]: change["after"] for change in changes})
    return changes


def hand_over(course: Course, questions: Collection[int], old: int, new: int) -> list[Retagging]:
    """The teacher picked these questions for the new concept, which confirms them."""
    changes = []
    picked = course.questions.filter(id__in=questions, tags__concept=old)
    for id, before in tagged(picked).items():
        concepts = [new if concept == old else concept for concept in before["concepts"]]
        after = Tagged(concepts=concepts, source=Tag.Source.TEACHER, accepted=False)
        changes.append(Retagging(question=id, before=before, after=after))
    _write({change["question"]: change["after"] for change in changes})
    return changes


def take_back(course: Course, changes: Iterable[Retagging]) -> None:
    """A teacher's choice that was made since then stands."""
    now, restored = tagged(course.questions.all()), {}
    for change in changes:
        current = now.get(change["question"])
        if current and (current == change["after"] or not _chosen(current)):
            restored[change["question"]] = change["before"]
    _write(restored)


def _chosen(tags: Tagged) -> bool:
    return tags["source"] == Tag.Source.TEACHER


def _write(questions: Mapping[int, Tagged]) -> None:
    Tag.objects.filter(question__in=questions).delete()
    Tag.objects.bulk_create(
        Tag(question_id=id, concept_id=concept, source=tags["source"])
        for id, tags in questions.items()
        for concept in tags["concepts"]
    )
    groups = defaultdict(list)
    for id, tags in questions.items():
        groups[_chosen(tags), tags["accepted"]].append(id)
    for (confirmed, accepted), ids in groups.items():
        Question.objects.filter(id__in=ids).update(confirmed=confirmed, accepted=accepted)
