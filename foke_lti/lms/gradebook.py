"""A course's gradebook, through Assignment and Grade Services."""

from datetime import datetime
from urllib.parse import urlsplit

from django.utils.translation import gettext as _
from pydantic import Field

from foke_lti.lms import transport
from foke_lti.lms.dialect import Json
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied
from foke_lti.lms.models import Context
from foke_lti.lms.service import Service
from foke_lti.lms.vocabulary import GRADE_SCOPES
from foke_lti.lms.wire import Text, WebUrl, Wire

_MEDIA = "application/vnd.ims.lis.{}+json"
# An LMS may round points to two decimals.
_ROUNDING = 0.00501


class LineItem(Wire):
    url: WebUrl = Field(alias="id")
    key: str = Field("", alias="resourceId")


class Result(Wire):
    user_id: str = Field("", alias="userId")
    points: float | None = Field(None, alias="resultScore")
    maximum: float = Field(1, alias="resultMaximum")
    comment: Text = ""
    timestamp: datetime | None = None

    @property
    def score(self) -> float | None:
        return None if self.points is None else self.points / (self.maximum or 1)

    def has_score(self, score: float | None) -> bool:
        if score is None or self.points is None:
            return score is None and self.points is None
        # A column worth nothing holds 0 whatever was sent.
        return abs(self.points - score * self.maximum) < _ROUNDING

    def has_comment(self, comment: str) -> bool:
        return self.comment.split() == comment.split()


class Gradebook:
    def __init__(self, context: Context) -> None:
        self.context = context
        # Canvas gives no token at all if it is asked for a scope that the admin took away.
        scopes = [scope for scope in GRADE_SCOPES if scope in context.grade_scopes]
        self._service = Service(context.registration, scopes or GRADE_SCOPES)

    def line_items(self) -> list[LineItem]:
        media_type = _MEDIA.format("v2.lineitemcontainer")
        pages = self._service.pages(self._container(), media_type, list[LineItem])
        return [item for page in pages for item in page]

    def create(self, key: str, label: str, points: float) -> LineItem:
        media_type = _MEDIA.format("v2.lineitem")
        response = self._service.call(
            "POST",
            self._container(),
            {"Content-Type": media_type, "Accept": media_type},
            json={"resourceId": key, "label": label[:255], "scoreMaximum": points},
        )
        return transport.read(response, LineItem)

    def results(self, line_item_url: str, user_id: str = "") -> dict[str, Result]:
        """By user id."""
        everyone = dialect_of(self.context.registration).results_query
        query = {"user_id": user_id} if user_id else everyone
        url = transport.with_query(_below(line_item_url, "results"), query)
        pages = self._service.pages(url, _MEDIA.format("v2.resultcontainer"), list[Result])
        return {result.user_id: result for page in pages for result in page}

    def result(self, line_item_url: str, user_id: str) -> Result:
        return self.results(line_item_url, user_id).get(user_id, Result())

    def send(self, line_item_url: str, score: Json) -> None:
        headers = {"Content-Type": _MEDIA.format("v1.score")}
        self._service.call("POST", _below(line_item_url, "scores"), headers, json=score)

    def _container(self) -> str:
        if not self.context.line_items_url:
            raise Denied(
                _(
                    "The LMS does not let FOKE use this course's gradebook. Its administrator can "
                    "allow that in the settings for FOKE."
                )
            )
        return self.context.line_items_url


def _below(url: str, name: str) -> str:
    """Moodle's line item URLs carry a query, which must stay last."""
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()
