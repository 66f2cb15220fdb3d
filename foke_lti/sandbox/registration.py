"""What both LMSs read from, and answer to, a Dynamic Registration request."""

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.models import Site
from foke_lti.sandbox.vocabulary import SCOPES, TOOL_CONFIGURATION, Json


def common_configuration(site: Site) -> Json:
    return {
        "token_endpoint": endpoint_url(site, "token"),
        "token_endpoint_auth_methods_supported": ["private_key_jwt"],
        "token_endpoint_auth_signing_alg_values_supported": ["RS256"],
        "jwks_uri": endpoint_url(site, "jwks"),
        "authorization_endpoint": endpoint_url(site, "authorize"),
        "registration_endpoint": endpoint_url(site, "register"),
        "scopes_supported": [*SCOPES, "openid"],
        "response_types_supported": ["id_token"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["RS256"],
        "claims_supported": ["sub", "iss", "name", "given_name", "family_name", "email"],
    }


def fault_in(request: Json) -> str | None:
    for name in ["initiate_login_uri", "redirect_uris", "client_name", "jwks_uri"]:
        if not request.get(name):
            return f"missing required attribute {name}"
    tool = request.get(TOOL_CONFIGURATION)
    for name in ["domain", "target_link_uri"]:
        if not isinstance(tool, dict) or not tool.get(name):
            return f"missing required attribute {name}"
    if "id_token" not in request.get("response_types", []):
        return "invalid_response_types"
    if not {"implicit", "client_credentials"} <= set(request.get("grant_types", [])):
        return "invalid_grant_types"
    if request.get("token_endpoint_auth_method") != "private_key_jwt":
        return "invalid_token_endpoint_auth_method"
    return None


def tool_fields(request: Json) -> Json:
    tool = request[TOOL_CONFIGURATION]
    return {
        "name": request["client_name"],
        "login_url": request["initiate_login_uri"],
        "jwks_url": request["jwks_uri"],
        "redirect_urls": request["redirect_uris"],
        "target_url": tool["target_link_uri"],
        "custom": tool.get("custom_parameters") or {},
        "scopes": [scope for scope in request.get("scope", "").split() if scope in SCOPES],
    }


def placement(tool_url: str, url: str | None, custom: Json | None) -> Json:
    return {"url": url or tool_url, "custom": custom or {}}
