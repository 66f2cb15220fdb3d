"""What all of the API's views share: the token's reach, limits on a request, and paging."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.exceptions import APIException, ParseError, PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import BasePagination
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from foke_lti.api.models import Scope, Token
from foke_lti.api.serializers import Strict
from foke_lti.api.tokens import BearerToken
from foke_lti.courses.models import Course, Member

PAGE_SIZE, LARGEST_PAGE = 100, 500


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


class View(GenericAPIView):
    authentication_classes = [BearerToken]
    permission_classes = []
    parser_classes = [Parser]
    scope: Scope | None  # no default, so that a view cannot be left open by mistake

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        translation.activate(settings.LANGUAGE_CODE)  # programs read these, and may match them
        super().initial(request, *args, **kwargs)
        if self.scope and self.scope not in self.token.scopes:
            raise PermissionDenied(f"This needs a token with the scope “{self.scope}”.")
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge
        if not length and "Transfer-Encoding" in request.headers:
            raise NoLength  # Django would read it as empty

    @property
    def token(self) -> Token:
        return cast(Token, self.request.auth)

    @cached_property
    def course(self) -> Course:
        """One that the token does not serve is one that does not exist."""
        if found := self.token.courses().filter(id=self.kwargs["course"]).first():
            return found
        raise Http404("This token serves no such course.")

    def student(self, user_id: str) -> Member:
        students = self.course.students()
        if "\0" not in user_id and (found := students.filter(user_id=user_id).first()):
            return found
        raise Http404("No student of this course has this id.")


class Id(serializers.IntegerField):
    def __init__(self, help_text: str) -> None:
        super().__init__(required=False, min_value=0, max_value=2**63 - 1, help_text=help_text)


class PageQuery(Strict):
    """Strict, since a misspelt filter would otherwise list everybody."""

    limit = serializers.IntegerField(
        default=PAGE_SIZE, min_value=1, max_value=LARGEST_PAGE, help_text="The most rows to a page."
    )
    after = Id("Where the page starts. The address in “next” has it.")


class Pages(BasePagination):
    """By key and not by offset, so that rows which come or go meanwhile shift no others."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        limit, after = view.query["limit"], view.query.get("after", 0)
        rows, self.next = list(view.first(queryset.filter(pk__gt=after), limit + 1)), None
        if len(rows) > limit:
            here = settings.FOKE_URL + request.get_full_path()
            self.next = replace_query_param(here, "after", rows[limit - 1].pk)
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        about = "The next page's address, or null on the last."
        following = {"type": "string", "format": "uri", "nullable": True, "description": about}
        properties = {"next": following, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}


class Listing(View):
    pagination_class = Pages
    query_class: type[PageQuery] = PageQuery

    @cached_property
    def query(self) -> dict[str, Any]:
        sent = self.query_class(data=self.request.query_params.dict())
        sent.is_valid(raise_exception=True)
        return sent.validated_data

    def get(self, request: Request, **_path: Any) -> Response:
        page = self.paginate_queryset(self.rows()) or []
        return self.get_paginated_response(self.get_serializer(self.told(page), many=True).data)

    def rows(self) -> QuerySet[Any]:
        raise NotImplementedError

    def first(self, rows: QuerySet[Any], count: int) -> QuerySet[Any]:
        return rows.order_by("pk")[:count]

    def told(self, page: Any) -> Iterable[Any]:
        """What the token is told of a page's rows."""
        return page

    def narrowed(self, rows: QuerySet[Any], **lookups: str) -> QuerySet[Any]:
        """`lookups` are by the name of the query's parameter."""
        given = dict(self.query)
        if "student" in given:
            given["student"] = self.student(given["student"])
        return rows.filter(**{lookups[name]: given[name] for name in lookups.keys() & given.keys()})


@csrf_exempt
def missing(request: HttpRequest) -> JsonResponse:
    detail = f"The API has no such address. They are listed at {settings.FOKE_URL}/api/v1/docs."
    return JsonResponse({"detail": detail}, status=404)
