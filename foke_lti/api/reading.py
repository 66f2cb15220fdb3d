"""What a token may read of a course: what students see, unless one of its scopes says more."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet

from foke_core.content.richtext import plain_text
from foke_lti.api.items import item_id
from foke_lti.api.models import Scope
from foke_lti.courses.bank import bank, open_to_practise
from foke_lti.courses.models import Concept, Course, Member, Prerequisite, Question, Related, Tag
from foke_lti.homework import notes
from foke_lti.homework.models import Submission
from foke_lti.learning.history import concepts_by_question
from foke_lti.learning.models import Evidence, Mastery, Path
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.standing import current_path
from foke_lti.learning.steps import steps_now
from foke_lti.learning.tracing import trace_member

M = TypeVar("M", bound=Model)
Told = Iterator[dict[str, Any]]


@dataclass(frozen=True)
class Reader:
    course: Course
    scopes: Collection[str]

    def concepts(self) -> QuerySet[Concept]:
        everything = Scope.CLOSED in self.scopes
        rows = self.course.concepts.all() if everything else visible_concepts(self.course)
        return self._published(rows).select_related("lesson").defer("lesson__content")

    def tell_concepts(self, page: Sequence[Concept]) -> Told:
        needs, related = defaultdict(list), defaultdict(list)
        for link in Prerequisite.objects.filter(after__in=page, before__in=self._concept_ids):
            needs[link.after_id].append(link)
        pairs = Related.objects.filter(first__in=self._concept_ids, second__in=self._concept_ids)
        for first, second in pairs.values_list("first", "second"):
            related[first].append(second)
            related[second].append(first)
        for row in page:
            # A definition is quoted from its lesson, which may be closed when the concept is not.
            readable = Scope.CLOSED in self.scopes or (row.lesson and row.lesson.is_open)
            yield {
                "id": row.id,
                "name": row.name,
                "definition": row.definition if readable else "",
                "lesson": row.lesson.title if readable and row.lesson else None,
                "parent": row.parent_id if row.parent_id in self._concept_ids else None,
                "position": row.position,
                "prerequisites": sorted(needs[row.id], key=lambda link: link.before_id),
                "related": sorted(related[row.id]),
            }

    def questions(self) -> QuerySet[Question]:
        rows = bank(self.course) if Scope.CLOSED in self.scopes else open_to_practise(self.course)
        return self._published(rows).select_related("version").defer("analysis")

    def _published(self, rows: QuerySet[M]) -> QuerySet[M]:
        """What a teacher has opened for a trial is not open to students yet."""
        return rows.none() if self.course.in_trial and Scope.CLOSED not in self.scopes else rows

    def tell_questions(self, page: Sequence[Question]) -> Told:
        tags = self._tags([row.id for row in page])
        for row in page:
            content = row.content
            told: dict[str, Any] = {
                "id": row.id,
                "type": content.type,
                "text": content.stem,
                "choices": sorted(content.choices),  # authors often write the right one first
                "concepts": tags.get(row.id, []),
                "confirmed": row.confirmed,
                "is_open": row.is_open,
            }
            if Scope.CLOSED in self.scopes:
                told |= {"name": row.name, "item": item_id(row)}
            if Scope.KEYS in self.scopes:
                told["key"] = {
                    "solution": content.solution,
                    "explanation": plain_text(content.feedback),
                    "hints": [plain_text(hint) for hint in content.hints],
                }
            yield told

    def evidence(self) -> QuerySet[Evidence]:
        rows = Evidence.objects.filter(member__in=self.course.students(), superseded=False)
        rows = rows if Scope.HIDDEN in self.scopes else rows.filter(hidden=False)
        private = Q(question__is_open=False, question__is_activity=False)
        return rows.select_related("member").defer("attempt").annotate(private=private)

    def tell_evidence(self, page: Sequence[Any]) -> Told:
        tags = self._tags({row.question_id for row in page})
        for row in page:
            told = vars(row) | {
                "student": row.member.user_id,
                "question": row.question_id,
                "concepts": tags.get(row.question_id, []),
            }
            if row.private and Scope.CLOSED not in self.scopes:
                told["score"] = None
            elif Scope.KEYS in self.scopes:  # an answer with full marks is as good as the key
                told["answer"] = row.given
            yield told

    def mastery(self) -> QuerySet[Mastery]:
        rows = Mastery.objects.filter(member__in=self.course.students())
        return rows.filter(concept__in=self._concept_ids).select_related("member")

    def tell_mastery(self, page: Sequence[Mastery]) -> Told:
        for row in page:
            whose = {"student": row.member.user_id, "concept": row.concept_id}
            yield asdict(row.now) | whose | {"level": row.level}

    def submissions(self) -> QuerySet[Submission]:
        """A draft that was sent only for feedback is its student's alone."""
        rows = Submission.objects.filter(member__in=self.course.students(), handed_in=True)
        if Scope.UNRELEASED not in self.scopes:
            own = Q(homework__source=None, homework__link__is_open=True)
            rows = rows.filter(own | Q(homework__source__shown=True))
        rows = rows.select_related("member", "homework__link", "mark")
        return rows.defer("text", "reading", "run", "suggestion", "mark__drafted_feedback")

    def tell_submissions(self, page: Sequence[Submission]) -> Told:
        everything = Scope.UNRELEASED in self.scopes
        for work in page:
            mark = work.mark if work.mark and (work.mark.released_at or everything) else None
            early = work.feedback if work.homework.early_feedback or everything else None
            yield {
                "id": work.id,
                "student": work.member.user_id,
                "homework": work.homework_id,
                "title": work.homework.link.title,
                "submitted_at": work.submitted_at,
                "current": work.current,
                "mark": mark,
                "feedback": notes.blocks_of(mark.feedback if mark else early),
            }

    @cached_property
    def _concept_ids(self) -> set[int]:
        return set(self.concepts().values_list("id", flat=True))

    def _tags(self, questions: Collection[int]) -> dict[int, list[int]]:
        tags = Tag.objects.filter(question__in=questions, concept__in=self._concept_ids)
        return concepts_by_question(tags)


def path_of(member: Member) -> dict[str, Any]:
    # A first plan starts a student's score in the gradebook, which reading must not do.
    has_begun = Path.objects.filter(member=member).exists() or trace_member.owed(member.id).exists()
    path, pending = current_path(member) if has_begun else (None, False)
    return {
        "student": member.user_id,
        "pending": pending,
        "planned_at": path and path.planned_at,
        "done": path and path.done,
        "steps": steps_now(member, path),
    }
