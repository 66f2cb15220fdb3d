"""The API's addresses. Their docstrings are the schema's."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from foke_lti.api import items, results, serializers, shapes
from foke_lti.api.base import Listing, View
from foke_lti.api.models import Scope
from foke_lti.api.reading import Reader, Told, path_of

LONGEST_ID = 200


class Courses(Listing):
    """The courses that the token serves, among those in which FOKE has been opened."""

    scope = None
    serializer_class = serializers.CourseSerializer

    def rows(self) -> QuerySet[Any]:
        return self.token.courses()


class Students(Listing):
    """A course's present students."""

    scope = Scope.STUDENTS
    serializer_class = serializers.StudentSerializer

    def rows(self) -> QuerySet[Any]:
        return self.course.students()


class Reading(Listing):
    @cached_property
    def reader(self) -> Reader:
        return Reader(self.course, self.token.scopes)


class OfEveryStudent(Reading):
    """Rows so many that walking the table by key could pass millions from other courses."""

    def first(self, rows: QuerySet[Any], count: int) -> QuerySet[Any]:
        if self.query.keys() - {"limit", "after"}:  # a filter has left few
            return rows.order_by(F("pk") + 0)[:count]
        own = rows.filter(member=OuterRef("pk")).order_by("pk").values("pk")[:1]
        listed = self.course.students().values_list(Subquery(own), "pk")
        # The page belongs to the students whose next rows come first, and ends by the last's.
        starts = sorted(pair for pair in listed if pair[0])[:count]
        rows = rows.filter(member__in=[member for _, member in starts])
        near = rows.filter(pk__lte=starts[-1][0]) if len(starts) == count else rows
        return rows.filter(pk__in=near.order_by(F("pk") + 0).values("pk")[:count]).order_by("pk")


class Forest(Reading):
    """The concepts of the course's map, with their parents and links."""

    scope = Scope.FOREST
    serializer_class = shapes.Concept

    def rows(self) -> QuerySet[Any]:
        return self.reader.concepts()

    def told(self, page: Sequence[Any]) -> Told:
        return self.reader.tell_concepts(page)


class Questions(Reading):
    """The bank's questions, with the concepts that each tests."""

    scope = Scope.QUESTIONS
    serializer_class = shapes.Question

    def rows(self) -> QuerySet[Any]:
        return self.reader.questions()

    def told(self, page: Sequence[Any]) -> Told:
        return self.reader.tell_questions(page)


class Evidence(OfEveryStudent):
    """The results that stand, from every source, in the order in which they were recorded."""

    scope = Scope.EVIDENCE
    serializer_class, query_class = shapes.Evidence, shapes.EvidenceQuery

    def rows(self) -> QuerySet[Any]:
        return self.narrowed(self.reader.evidence(), student="member", question="question")

    def told(self, page: Sequence[Any]) -> Told:
        return self.reader.tell_evidence(page)


class Mastery(OfEveryStudent):
    """One row for each student and each concept on which they have a result."""

    scope = Scope.MASTERY
    serializer_class, query_class = shapes.Mastery, shapes.MasteryQuery

    def rows(self) -> QuerySet[Any]:
        return self.narrowed(self.reader.mastery(), student="member", concept="concept")

    def told(self, page: Sequence[Any]) -> Told:
        return self.reader.tell_mastery(page)


class Feedback(Reading):
    """Each piece of homework that was handed in, with its feedback and mark."""

    scope = Scope.FEEDBACK
    serializer_class, query_class = shapes.Submission, shapes.FeedbackQuery

    def rows(self) -> QuerySet[Any]:
        return self.narrowed(self.reader.submissions(), student="member", homework="homework")

    def told(self, page: Sequence[Any]) -> Told:
        return self.reader.tell_submissions(page)


class Path(View):
    scope = Scope.PATHS
    serializer_class = shapes.Path

    def get(self, request: Request, course: int, student: str) -> Response:
        """A student's next steps with their reasons, as their own page has them."""
        return Response(shapes.Path(path_of(self.student(student))).data)


class Items(Listing):
    """What results can be about: the bank's questions, and the items that were described."""

    scope = Scope.RESULTS
    serializer_class = serializers.ItemSerializer

    def rows(self) -> QuerySet[Any]:
        return items.items_of(self.course)


class Item(View):
    scope = Scope.RESULTS
    serializer_class = serializers.NewItemSerializer

    @extend_schema(responses=serializers.ItemSerializer)
    def put(self, request: Request, course: int, item: str) -> Response:
        """Describe a question or activity of your own system, under an id of your choice."""
        found, sent = self.course, self.get_serializer(data=request.data)
        if len(item) > LONGEST_ID or not item.isprintable() or item != item.strip():
            raise ValidationError({"id": [f"Use up to {LONGEST_ID} printable characters."]})
        sent.is_valid(raise_exception=True)
        question = items.save_item(found, item, **sent.validated_data)
        return Response(serializers.ItemSerializer(question).data)


class Results(View):
    scope = Scope.RESULTS
    serializer_class = serializers.BatchSerializer

    @extend_schema(responses=serializers.OutcomeSerializer)
    def post(self, request: Request, course: int) -> Response:
        """Report results. If any is wrong, none is stored. Repeats and order do not matter."""
        found, sent = self.course, self.get_serializer(data=request.data)
        if not sent.is_valid():
            errors = dict(sent.errors)
            if isinstance(rows := errors.get("results"), list) and isinstance(rows[0], dict):
                errors["results"] = {str(index): each for index, each in enumerate(rows) if each}
            raise ValidationError(errors)
        reports = [results.Report(**each) for each in sent.validated_data["results"]]
        return Response(serializers.OutcomeSerializer(results.receive(found, reports)).data)
