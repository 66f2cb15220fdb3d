"""How the views are described in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

REFUSALS = {
    400: "A field or parameter is wrong or unknown. The reply names it, and nothing is stored.",
    401: "The token is missing, unknown or revoked.",
    403: "The token lacks the scope.",
    404: "The token serves no such course, or the course has no such student.",
    411: "The body came in chunks, without a Content-Length.",
    413: "The request is larger than 2.5 MB.",
    415: "The body is not sent as application/json.",
    429: "The token has used up this minute's requests. Retry-After gives the seconds to wait.",
}
_OF_A_BODY = (411, 413, 415)
_IN_THE_PATH = {
    "course": (int, "The id of one of the token's courses."),
    "student": (str, "The student's LTI user id."),
    "item": (str, "An id of your choice, of up to 200 printable characters."),
}


class Schema(AutoSchema):
    view: Any

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_extensions(self) -> dict[str, Any]:
        """OpenAPI 3.0 has a place for scopes only under OAuth."""
        return {"x-scope": self.view.scope.value} if self.view.scope else {}

    def get_override_parameters(self) -> list[Any]:
        parameters: list[Any] = [
            OpenApiParameter(name, type, OpenApiParameter.PATH, description=about)
            for name, (type, about) in _IN_THE_PATH.items()
            if f"{{{name}}}" in self.path
        ]
        return [*parameters, self.view.query_class] if self._is_list_view() else parameters

    def _is_list_view(self, serializer: Any = None) -> bool:
        return self.view.pagination_class is not None

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        bodies = super()._get_response_bodies(direction)
        for status, cause in REFUSALS.items():
            if self.method != "GET" or status not in _OF_A_BODY:
                refusal = OpenApiResponse({"type": "object"}, cause)
                bodies[str(status)] = self._get_response_for_code(refusal, str(status))
        return bodies
