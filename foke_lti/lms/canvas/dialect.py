from collections.abc import Mapping

from django.utils.translation import gettext_lazy
from pydantic import TypeAdapter

from foke_lti.lms import holds
from foke_lti.lms.dialect import Dialect, Json, Sending, standard_hold
from foke_lti.lms.errors import LmsError
from foke_lti.lms.wire import Text

EXTENSION = "https://canvas.instructure.com/lti/"

_NAMES = TypeAdapter(list[Text])

# Canvas tells its refusals apart only by their wording.
_REFUSALS = {
    "not found in course": holds.NOT_A_STUDENT,
    "has concluded": holds.CONCLUDED,
    "unpublished": holds.UNPUBLISHED,
    "allowed attempts": holds.NO_ATTEMPTS,
}


def _hold_for(error: LmsError) -> holds.Hold | None:
    if error.status == 400 and "before last updated timestamp" in error.body:
        return None
    if error.status == 422:
        return next((why for words, why in _REFUSALS.items() if words in error.body), holds.REFUSED)
    return standard_hold(error)


def _score_extras(sending: Sending) -> Json:
    # Unless told otherwise, Canvas counts each score as a new attempt, made now.
    submission: Json = {"new_submission": sending.new_attempt}
    if sending.first:
        # A mark typed before the tool's first score may have no result to read. Later on this
        # flag would also protect FOKE's own earlier score.
        submission["prioritize_non_tool_grade"] = True
    if sending.review_url and sending.new_attempt:
        submission |= {"submission_type": "basic_lti_launch", "submission_data": sending.review_url}
    return {f"{EXTENSION}submission": submission}


def _sections(custom: Mapping[str, str]) -> dict[str, str]:
    """The names come as JSON, in the order of the ids."""
    try:
        ids = sorted(map(int, custom["canvas_section_ids"].split(",")))
        names = _NAMES.validate_json(custom["canvas_section_names"])
        return dict(zip(map(str, ids), names, strict=True))
    except (KeyError, ValueError):
        return {}


CANVAS = Dialect(
    name="Canvas",
    variables={
        "canvas_user_id": "$Canvas.user.id",
        "canvas_user_global_id": "$Canvas.user.globalId",
        "canvas_course_id": "$Canvas.course.id",
        "canvas_api_domain": "$Canvas.api.domain",
        "canvas_section_ids": "$Canvas.course.sectionIds",
        "canvas_section_names": "$com.instructure.User.sectionNames",
    },
    messages=(
        {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"]},
        {
            "type": "LtiDeepLinkingRequest",
            "placements": [
                "assignment_selection",
                "link_selection",
                "module_menu_modal",
                "module_index_menu_modal",
                "course_assignments_menu",
            ],
        },
    ),
    tool_settings={f"{EXTENSION}privacy_level": "public"},
    endpoints={
        "issuer": "https://canvas.instructure.com",
        "auth_url": "https://sso.canvaslms.com/api/lti/authorize_redirect",
        "jwks_url": "https://sso.canvaslms.com/api/lti/security/jwks",
        "token_url": "https://sso.canvaslms.com/login/oauth2/token",
    },
    config_file="canvas.json",
    next_steps=(
        gettext_lazy(
            "Keep every permission that Canvas lists, and turn FOKE's key on under "
            "Admin > Developer "
            "Keys."
        ),
        gettext_lazy("Under Settings > Apps, add an app “By Client ID” with that key's id."),
        gettext_lazy(
            "Teachers then find FOKE in the course menu, and when they add a module item or an "
            "assignment."
        ),
    ),
    privacy_remedy=gettext_lazy(
        "Set the privacy level of FOKE's developer key in Canvas to Public."
    ),
    # With a link's id each member comes with the custom variables. The course's id is one.
    roster_query=lambda context: {"rlid": context.lti_id},
    groups_in=_sections,
    results_query={"limit": "100"},  # or else it sends ten at a time
    appends_comments=True,
    reviews_attempts_only=True,
    score_extras=_score_extras,
    hold_for=_hold_for,
    all_refused=(
        gettext_lazy(
            "Canvas refused every mark, most likely because the course is not published. The marks "
            "are kept and will be sent once it is."
        )
    ),
)
