"""Names from the LTI specifications."""

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES_CLAIM = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER_CLAIM = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"

_AGS = "https://purl.imsglobal.org/spec/lti-ags/scope/"
GRADE_SCOPES = [
    _AGS + name for name in ["lineitem", "lineitem.readonly", "result.readonly", "score"]
]
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = [*GRADE_SCOPES, ROSTER_SCOPE]

# The custom parameter that FOKE registers for $Context.id.history.
HISTORY = "context_history"
