"""The JSON that a Canvas admin gives to an LTI developer key."""

from urllib.parse import urlsplit

from django.conf import settings

from foke_lti.lms.canvas.dialect import CANVAS
from foke_lti.lms.dialect import Json
from foke_lti.lms.dynamic import DESCRIPTION, custom_variables
from foke_lti.lms.models import Registration
from foke_lti.lms.vocabulary import SCOPES


def developer_key(registration: Registration) -> Json:
    placements = [
        {"placement": placement, "message_type": message["type"]}
        for message in CANVAS.messages
        for placement in message["placements"]
    ]
    return {
        "title": "FOKE",
        "description": DESCRIPTION,
        "oidc_initiation_url": registration.url("login"),
        "target_link_uri": registration.url("launch"),
        "public_jwk_url": registration.url("jwks"),
        "scopes": SCOPES,
        "custom_fields": custom_variables(registration),
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(settings.FOKE_URL).netloc,
                "tool_id": "foke",
                "privacy_level": "public",
                "settings": {"text": "FOKE", "placements": placements},
            }
        ],
    }
