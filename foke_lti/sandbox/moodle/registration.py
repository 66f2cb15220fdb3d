from urllib.parse import urlsplit

from django.utils.crypto import get_random_string

from foke_lti.sandbox.models import Privacy, Site
from foke_lti.sandbox.registration import common_configuration, fault_in, placement, tool_fields
from foke_lti.sandbox.vocabulary import (
    PICK_CONTENT,
    PLATFORM_CONFIGURATION,
    RESOURCE_LINK,
    TOOL_CONFIGURATION,
    Json,
)
from foke_lti.sandbox.wire import Refusal

PLACEMENT = "ContentArea"


def configuration(site: Site) -> Json:
    return common_configuration(site) | {
        "subject_types_supported": ["public", "pairwise"],
        PLATFORM_CONFIGURATION: {
            "product_family_code": "moodle",
            "version": "4.5",
            "messages_supported": [
                {"type": RESOURCE_LINK},
                {"type": PICK_CONTENT, "placements": [PLACEMENT]},
            ],
            "variables": ["Context.id", "Context.id.history", "ResourceLink.id", "User.id"],
        },
    }


def _privacy(claims: list[str]) -> Privacy:
    if {"name", "given_name", "family_name"} & set(claims):
        return Privacy.PUBLIC if "email" in claims else Privacy.NAME_ONLY
    return Privacy.EMAIL_ONLY if "email" in claims else Privacy.ANONYMOUS


def register(site: Site, request: Json) -> Json:
    if fault := fault_in(request):
        raise Refusal(400, fault, "text/html")
    asked = request[TOOL_CONFIGURATION]
    target = asked["target_link_uri"]
    if urlsplit(target).netloc != asked["domain"]:
        raise Refusal(400, "domain_targetlinkuri_mismatch", "text/html")
    # Every other message, such as course navigation, is dropped.
    urls = [
        message.get("target_link_uri") or target
        for message in asked.get("messages", [])
        if message.get("type") == PICK_CONTENT
    ][-1:]
    tool = site.tools.create(
        client_id=get_random_string(15),
        deployment_id=str(site.tools.count() + 1),
        placements={PLACEMENT: placement(target, urls[0], None)} if urls else {},
        privacy=_privacy(asked.get("claims", [])),
        **tool_fields(request),
    )
    kept = {
        "version": "1.3.0",
        "deployment_id": tool.deployment_id,
        "messages": [{"type": PICK_CONTENT, "target_link_uri": url} for url in urls],
    }
    return request | {
        "client_id": tool.client_id,
        "logo_uri": request.get("logo_uri", ""),
        "scope": " ".join(tool.scopes),
        TOOL_CONFIGURATION: asked | kept,
    }
