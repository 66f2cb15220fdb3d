"""Verify an id_token and read the claims that FOKE uses."""

from typing import Any

import jwt
import requests
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field, ValidationError
from pylti1p3.contrib.django import DjangoMessageLaunch
from pylti1p3.exception import LtiException

from foke_lti.lms.messages import Kind
from foke_lti.lms.models import Registration
from foke_lti.lms.people import Named
from foke_lti.lms.platform_keys import public_key
from foke_lti.lms.refusals import refuse
from foke_lti.lms.vocabulary import CLAIM, DEEP_LINKING, GRADES_CLAIM, HISTORY, ROSTER_CLAIM
from foke_lti.lms.wire import Custom, Id, Text, WebUrl, Wire

LEEWAY_SECONDS = 60
LONGEST_HISTORY = 50
# pylti1p3 builds a session for each launch unless it is given one. It makes no call here.
_UNUSED_SESSION = requests.Session()


class Titled(Wire):
    id: Id
    title: Text = ""
    label: Text = ""


class Platform(Wire):
    guid: Id = ""
    product_family_code: Id = ""


class Presentation(Wire):
    locale: Text = ""
    return_url: str = ""


class Grades(Wire):
    scope: list[Text] = []
    lineitems: WebUrl = ""
    lineitem: WebUrl = ""


class Roster(Wire):
    context_memberships_url: WebUrl = ""


class ForUser(Wire):
    user_id: Id = ""


class DeepLinkSettings(Wire):
    deep_link_return_url: WebUrl
    data: Any = None
    accept_multiple: bool = False
    # Moodle takes line items and does not say so.
    accept_lineitem: bool = True


class Claims(Named):
    sub: Id
    locale: Text = ""
    roles: list[str] = Field(alias=f"{CLAIM}roles")
    deployment_id: Id = Field(alias=f"{CLAIM}deployment_id")
    target_url: Text = Field("", alias=f"{CLAIM}target_link_uri")
    context: Titled | None = Field(None, alias=f"{CLAIM}context")
    link: Titled | None = Field(None, alias=f"{CLAIM}resource_link")
    custom: Custom = Field(default_factory=dict, alias=f"{CLAIM}custom")
    platform: Platform = Field(default_factory=Platform, alias=f"{CLAIM}tool_platform")
    presentation: Presentation = Field(
        default_factory=Presentation, alias=f"{CLAIM}launch_presentation"
    )
    for_user: ForUser = Field(default_factory=ForUser, alias=f"{CLAIM}for_user")
    grades: Grades = Field(default_factory=Grades, alias=GRADES_CLAIM)
    roster: Roster = Field(default_factory=Roster, alias=ROSTER_CLAIM)
    deep_linking: DeepLinkSettings | None = Field(
        None, alias=f"{DEEP_LINKING}deep_linking_settings"
    )

    @property
    def history(self) -> list[str]:
        sources = [source.strip() for source in self.custom.get(HISTORY, "").split(",")]
        return [source for source in sources if source not in ("", "truncated")][:LONGEST_HISTORY]

    @property
    def service_urls(self) -> list[str]:
        urls = [self.grades.lineitems, self.grades.lineitem, self.roster.context_memberships_url]
        return [url for url in urls if url]


def verify(request: HttpRequest, registration: Registration, nonce: str) -> tuple[Kind, Claims]:
    """The launch's kind and claims, if this LMS signed them for FOKE and for this login."""
    message = DjangoMessageLaunch(request, None, requests_session=_UNUSED_SESSION)
    body = _decode(request.POST.get("id_token", ""), registration)
    if body["nonce"] != nonce:
        raise refuse("token-invalid", _("It answers another login."))
    message.set_auto_validation(False).set_jwt({"body": body})
    try:
        claims = Claims.model_validate(body)
        message.validate_message()
    except ValidationError as error:
        name = ".".join(str(part).rpartition("/")[2] for part in error.errors()[0]["loc"])
        raise refuse(
            "message-invalid", _("Its “{name}” is missing or wrong.").format(name=name)
        ) from error
    except (LtiException, AttributeError, TypeError) as error:
        raise refuse("message-invalid", f"{error}.") from error
    if message.is_resource_launch():
        return "link", claims
    if message.is_deep_link_launch():
        return "deep-linking", claims
    if message.is_submission_review_launch():
        return "review", claims
    raise refuse("message-invalid", _("FOKE does not handle this type of message."))


def _decode(token: str, registration: Registration) -> dict[str, Any]:
    """pylti1p3's own step has no leeway, needs no `exp`, and ignores `azp` and later audiences."""
    try:
        # Given the header alone, PyJWT does not decode the long body twice.
        header = jwt.get_unverified_header(token.partition(".")[0] + "..")
        body = jwt.decode(
            token,
            public_key(registration, header.get("kid", "")),
            algorithms=["RS256"],
            issuer=registration.issuer,
            leeway=LEEWAY_SECONDS,
            # These may be numbers.
            options={
                "require": ["exp", "iat", "aud", "nonce"],
                "verify_sub": False,
                "verify_aud": False,
            },
        )
    except jwt.ExpiredSignatureError as error:
        raise refuse("launch-expired") from error
    except jwt.ImmatureSignatureError as error:
        raise refuse("clock-skew") from error
    except jwt.InvalidIssuerError as error:
        raise refuse("wrong-platform", _("Its issuer differs.")) from error
    except (jwt.PyJWTError, TypeError, OverflowError) as error:
        raise refuse("token-invalid", f"{error}.") from error
    audiences = [
        str(each) for each in (body["aud"] if isinstance(body["aud"], list) else [body["aud"]])
    ]
    party = body.get("azp") or (audiences[0] if len(audiences) == 1 else None)
    if registration.client_id not in audiences or str(party) != registration.client_id:
        raise refuse("wrong-platform", _("Its client id differs."))
    return body
