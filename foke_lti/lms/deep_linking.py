"""The signed answer that makes the LMS add links to a course."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from foke_lti.lms import keys
from foke_lti.lms.dialect import Json
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import Denied, Refusal
from foke_lti.lms.messages import DeepLinkRequest
from foke_lti.lms.models import Registration
from foke_lti.lms.vocabulary import CLAIM, DEEP_LINKING

LONGEST_TITLE = 255


@dataclass(frozen=True)
class Item:
    """A link. It is graded if it has `points`, and then `key` is its line item's resourceId."""

    title: str
    text: str = ""
    custom: dict[str, str] = field(default_factory=dict)
    key: str = ""
    points: float | None = None
    due: datetime | None = None


def response_form(
    registration: Registration, request: DeepLinkRequest, items: Sequence[Item]
) -> tuple[str, str]:
    """The URL to post to, and the value of the form's one field, `JWT`. No items cancels."""
    if len(items) > 1 and not request.accept_multiple:
        raise Refusal(
            "one-link-only",
            _("The LMS takes only one link here."),
            _("Go back and choose just one."),
        )
    claims: Json = {
        "aud": registration.issuer,
        "nonce": uuid.uuid4().hex,
        f"{CLAIM}message_type": "LtiDeepLinkingResponse",
        f"{CLAIM}version": "1.3.0",
        f"{CLAIM}deployment_id": request.deployment_id,
        f"{DEEP_LINKING}content_items": [_link(registration, request, item) for item in items],
    }
    if request.data is not None:
        claims[f"{DEEP_LINKING}data"] = request.data
    try:
        return request.return_url, keys.sign(registration, claims)
    except Denied as error:
        raise Refusal("key-unreadable", _("FOKE could not sign the links."), str(error)) from error


def _link(registration: Registration, request: DeepLinkRequest, item: Item) -> Json:
    dialect = dialect_of(registration)
    url = registration.url("launch")
    link: Json = {"type": "ltiResourceLink", "title": item.title[:LONGEST_TITLE], "url": url}
    if item.text:
        link["text"] = dialect.link_text(item.text)
    # An empty object here breaks Moodle's dialog.
    if item.custom:
        link["custom"] = item.custom
    if item.due:
        link["submission"] = {"endDateTime": item.due.isoformat(timespec="seconds")}
    if item.points is not None and request.accept_line_items:
        link["lineItem"] = {
            "scoreMaximum": dialect.link_points(item.points),
            "resourceId": item.key,
            "submissionReview": {"reviewableStatus": ["InProgress", "Completed"], "url": url},
        }
    return link
