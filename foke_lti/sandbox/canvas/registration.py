"""Canvas's two ways to add a tool: Dynamic Registration, and a JSON configuration."""

import secrets
from typing import Any

import requests

from foke_lti.sandbox.canvas.names import EXTENSION, SHARD, account_guid
from foke_lti.sandbox.models import Privacy, Site, Tool
from foke_lti.sandbox.registration import common_configuration, fault_in, placement, tool_fields
from foke_lti.sandbox.vocabulary import (
    PICK_CONTENT,
    PLATFORM_CONFIGURATION,
    RESOURCE_LINK,
    SCOPES,
    TOOL_CONFIGURATION,
    Json,
)
from foke_lti.sandbox.wire import Problem, Refusal, fetch_json

NAVIGATION = "course_navigation"
# In the order that the course page prefers them. The last takes a single item.
PICKERS = [
    "module_index_menu_modal",
    "module_menu_modal",
    "link_selection",
    "course_assignments_menu",
    "assignment_selection",
]


def configuration(site: Site) -> Json:
    return common_configuration(site) | {
        PLATFORM_CONFIGURATION: {
            "product_family_code": "canvas",
            "version": "cloud",
            "messages_supported": [
                {"type": RESOURCE_LINK, "placements": [NAVIGATION]},
                {"type": PICK_CONTENT, "placements": PICKERS},
            ],
            f"{EXTENSION}account_name": site.name,
            f"{EXTENSION}account_lti_guid": account_guid(site),
        }
    }


def _install(site: Site, privacy: str | None, **fields: Any) -> Tool:
    count = site.tools.count() + 1
    return site.tools.create(
        client_id=str(SHARD + count),
        deployment_id=f"{count}:{secrets.token_hex(20)}",
        privacy=privacy or Privacy.ANONYMOUS,
        **fields,
    )


def register(site: Site, request: Json) -> Json:
    if fault := fault_in(request):
        raise Refusal(422, {"errors": [fault]})
    asked = request[TOOL_CONFIGURATION]
    placements = {
        name.removeprefix(EXTENSION): placement(
            asked["target_link_uri"],
            message.get("target_link_uri"),
            message.get("custom_parameters"),
        )
        for message in asked.get("messages", [])
        for name in message.get("placements", [])
    }
    privacy = asked.get(f"{EXTENSION}privacy_level")
    tool = _install(site, privacy, placements=placements, **tool_fields(request))
    # No deployment id: the tool learns it from a launch.
    return request | {"client_id": tool.client_id, "scope": " ".join(tool.scopes)}


def install_from_config(site: Site, url: str) -> Tool:
    """Makes a developer key from the JSON configuration at this address, and installs it."""
    try:
        config = fetch_json(url)
        canvas = config["extensions"][0]
        target = config["target_link_uri"]
        places = {
            each["placement"]: placement(
                target, each.get("target_link_uri"), each.get("custom_fields")
            )
            for each in canvas["settings"]["placements"]
        }
        fields = {
            "name": config["title"],
            "login_url": config["oidc_initiation_url"],
            "jwks_url": config["public_jwk_url"],
            "scopes": [scope for scope in config["scopes"] if scope in SCOPES],
            "custom": config.get("custom_fields") or {},
        }
    except requests.RequestException as error:
        raise Problem("That address did not answer with JSON.") from error
    except (LookupError, TypeError) as error:
        raise Problem(f"That is not a Canvas tool configuration: {error!r}.") from error
    privacy = canvas.get("privacy_level")
    return _install(
        site, privacy, target_url=target, redirect_urls=[target], placements=places, **fields
    )
