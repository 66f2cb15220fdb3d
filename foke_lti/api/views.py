from typing import Any, cast

from django.conf import settings
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import APIException, ParseError, ValidationError
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from foke_lti.api import items, results, serializers
from foke_lti.api.models import Token
from foke_lti.api.tokens import BearerToken
from foke_lti.courses.models import Course, Member, Question

LONGEST_ID = 200
_REFUSALS = dict.fromkeys([400, 401, 404, 411, 413], OpenApiTypes.OBJECT)


class TooLarge(APIException):
    status_code = 413
    default_detail = "The request is larger than 2.5 MB. Send fewer results at a time."


class NoLength(APIException):
    status_code = 411
    default_detail = "Send the body with a Content-Length, and not in chunks."


class Parser(JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None


class Pages(PageNumberPagination):
    page_size = 500


class View(GenericAPIView):
    authentication_classes = [BearerToken]
    permission_classes = []
    pagination_class = Pages
    parser_classes = [Parser]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge
        if not length and "Transfer-Encoding" in request.headers:
            raise NoLength  # Django would read it as empty

    def courses(self) -> QuerySet[Course]:
        """Another institution's course is one that does not exist."""
        institution = cast(Token, self.request.auth).institution_id
        return Course.objects.filter(context__registration__institution=institution)

    def course(self) -> Course:
        return get_object_or_404(self.courses(), id=self.kwargs["course"])


class Courses(View, ListAPIView):
    """The institution's courses in which FOKE has been opened."""

    serializer_class = serializers.CourseSerializer

    def get_queryset(self) -> QuerySet[Course]:
        return self.courses().select_related("context__registration").order_by("id")


class Students(View, ListAPIView):
    """A course's present students."""

    serializer_class = serializers.StudentSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.course().students().order_by("id")


class Items(View, ListAPIView):
    """What results can be about: the bank's questions, and the items that were described."""

    serializer_class = serializers.ItemSerializer

    def get_queryset(self) -> QuerySet[Question]:
        return items.items_of(self.course())


class Item(View):
    serializer_class = serializers.NewItemSerializer

    @extend_schema(responses={200: serializers.ItemSerializer, **_REFUSALS})
    def put(self, request: Request, course: int, item: str) -> Response:
        """Describe a question or activity of your own system, under an id of your choice."""
        found, sent = self.course(), self.get_serializer(data=request.data)
        if len(item) > LONGEST_ID or not item.isprintable() or item != item.strip():
            raise ValidationError({"id": [f"Use up to {LONGEST_ID} printable characters."]})
        sent.is_valid(raise_exception=True)
        question = items.save_item(found, item, **sent.validated_data)
        return Response(serializers.ItemSerializer(question).data)


class Results(View):
    serializer_class = serializers.BatchSerializer

    @extend_schema(responses={200: serializers.OutcomeSerializer, **_REFUSALS})
    def post(self, request: Request, course: int) -> Response:
        """Report results. If any is wrong, none is stored. Repeats and order do not matter."""
        found, sent = self.course(), self.get_serializer(data=request.data)
        if not sent.is_valid():
            errors = dict(sent.errors)
            if isinstance(rows := errors.get("results"), list) and isinstance(rows[0], dict):
                errors["results"] = {str(index): each for index, each in enumerate(rows) if each}
            raise ValidationError(errors)
        reports = [results.Report(**each) for each in sent.validated_data["results"]]
        return Response(serializers.OutcomeSerializer(results.receive(found, reports)).data)
