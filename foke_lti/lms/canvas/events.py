"""Canvas Live Events. They are lossy and unordered, so they only say where to look."""

from dataclasses import dataclass

import jwt
from django.utils.translation import gettext as _
from pydantic import ValidationError

from foke_lti.lms.errors import Refusal
from foke_lti.lms.models import Registration
from foke_lti.lms.platform_keys import public_key
from foke_lti.lms.wire import Wire

KEYS_URL = "https://8axpcl50e4.execute-api.us-east-1.amazonaws.com/main/jwks"
EVENTS = ["grade_change", "submission_created", "submission_updated", "assignment_updated"]
SHARD = 10**13


class _Metadata(Wire):
    root_account_lti_guid: str
    context_type: str = ""
    context_id: str = ""


class _Body(Wire):
    assignment_id: str = ""
    user_id: str = ""  # the student; the metadata's is whoever acted


class _Event(Wire):
    metadata: _Metadata
    body: _Body


@dataclass(frozen=True)
class Event:
    """Ids as the REST API has them. Any may be empty."""

    course: str
    assignment: str
    user: str


class BadEvent(Exception):
    """Its sentence is for the admin."""


def read_event(registration: Registration, keys_url: str, body: bytes) -> Event:
    token = body.strip().strip(b'"')
    try:
        key = public_key(registration, str(jwt.get_unverified_header(token).get("kid")), keys_url)
        claims = jwt.decode(token, key, ["RS256"], options={"verify_aud": False}, leeway=60)
        event = _Event.model_validate(claims)
    except jwt.InvalidSignatureError as error:
        raise BadEvent(_("An event had a false signature.")) from error
    except jwt.PyJWTError as error:
        raise BadEvent(
            _("An event was not signed. Tick “Sign Payload” in Data Services.")
        ) from error
    except Refusal as error:
        raise BadEvent(_("FOKE found no key for an event. Check the key set's address.")) from error
    except ValidationError as error:
        raise BadEvent(_("An event was in another format. Choose Canvas, not Caliper.")) from error
    # Every school's events are signed with the same keys.
    school = event.metadata.root_account_lti_guid
    if "\0" in school or not registration.deployments.filter(platform_guid=school).exists():
        raise BadEvent(_("An event came from a Canvas account that has never opened FOKE."))
    course = event.metadata.context_id if event.metadata.context_type == "Course" else ""
    return Event(*map(_local, (course, event.body.assignment_id, event.body.user_id)))


def _local(id: str) -> str:
    return str(int(id) % SHARD) if id.isdecimal() and len(id) < 20 else ""
