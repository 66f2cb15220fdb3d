"""Names from the LTI specifications."""

from typing import Any

Json = dict[str, Any]

SPEC = "https://purl.imsglobal.org/spec/"
LTI = f"{SPEC}lti/claim/"
DEEP_LINKING = f"{SPEC}lti-dl/claim/"
AGS_CLAIM = f"{SPEC}lti-ags/claim/endpoint"
NRPS_CLAIM = f"{SPEC}lti-nrps/claim/namesroleservice"
TOOL_CONFIGURATION = f"{SPEC}lti-tool-configuration"
PLATFORM_CONFIGURATION = f"{SPEC}lti-platform-configuration"
LIS = "http://purl.imsglobal.org/vocab/lis/v2/"

RESOURCE_LINK = "LtiResourceLinkRequest"
PICK_CONTENT = "LtiDeepLinkingRequest"
SUBMISSION_REVIEW = "LtiSubmissionReviewRequest"

EDIT_COLUMNS = f"{SPEC}lti-ags/scope/lineitem"
READ_COLUMNS = f"{SPEC}lti-ags/scope/lineitem.readonly"
READ_RESULTS = f"{SPEC}lti-ags/scope/result.readonly"
POST_SCORES = f"{SPEC}lti-ags/scope/score"
READ_ROSTER = f"{SPEC}lti-nrps/scope/contextmembership.readonly"
AGS_SCOPES = [EDIT_COLUMNS, READ_COLUMNS, READ_RESULTS, POST_SCORES]
SCOPES = [*AGS_SCOPES, READ_ROSTER]

COLUMN_TYPE = "application/vnd.ims.lis.v2.lineitem+json"
COLUMNS_TYPE = "application/vnd.ims.lis.v2.lineitemcontainer+json"
RESULTS_TYPE = "application/vnd.ims.lis.v2.resultcontainer+json"
SCORE_TYPE = "application/vnd.ims.lis.v1.score+json"
ROSTER_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
