"""What the LTI standards ask for. An LMS that differs replaces the parts that it does otherwise."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy

from foke_lti.lms import holds
from foke_lti.lms.errors import LmsError, Unavailable
from foke_lti.lms.models import Context, Registration

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Json = dict[str, Any]


@dataclass(frozen=True)
class Sending:
    """What a score means, for an LMS that wants to be told."""

    new_attempt: bool
    # FOKE has seen no mark for this student in the LMS.
    first: bool
    review_url: str


def standard_hold(error: LmsError) -> holds.Hold | None:
    """Why a score was refused, or None if reading the result and trying again may help."""
    if isinstance(error, Unavailable) or error.status == 409:
        return None
    return holds.REFUSED


@dataclass(frozen=True)
class Dialect:
    name: str = "Another LMS"

    # Registration
    variables: Mapping[str, str] = field(default_factory=dict)
    messages: tuple[Json, ...] = (
        {"type": "LtiResourceLinkRequest"},
        {"type": "LtiDeepLinkingRequest"},
    )
    tool_settings: Json = field(default_factory=dict)
    # Known before the admin types anything.
    endpoints: Mapping[str, str] = field(default_factory=dict)
    # The configuration that the LMS can load instead of Dynamic Registration.
    config_file: str = ""
    next_steps: tuple[StrOrPromise, ...] = (
        gettext_lazy("Switch FOKE on in the LMS and offer it to courses."),
    )
    privacy_remedy: StrOrPromise = gettext_lazy(
        "Allow names and email addresses in the LMS's settings for FOKE."
    )
    # Words in a failed token answer which mean that the LMS could not load FOKE's public keys.
    keys_unreachable: str | None = None
    keys_remedy: StrOrPromise = ""

    # Launch: where a new tab gets a fresh launch, given the spent login's parameters.
    relaunch_url: Callable[[Registration, Mapping[str, str]], str | None] = lambda *_: None

    # Deep Linking
    link_points: Callable[[float], float] = lambda points: points
    link_text: Callable[[str], str] = lambda text: text

    # Roster
    roster_query: Callable[[Context], dict[str, str]] = lambda _: {}
    # A member's groups, as names by id, from their custom fields.
    groups_in: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}
    mend_link_header: Callable[[str], str] = lambda header: header

    # Grades
    # Asks for longer pages of results. Moodle sends them whole, and fails on a `limit`.
    results_query: Mapping[str, str] = field(default_factory=dict)
    # A score's comment is added to the earlier ones instead of replacing them.
    appends_comments: bool = False
    # The gradebook leads to a student's work only once a score has been an attempt.
    reviews_attempts_only: bool = False
    # What a teacher must do first, if the LMS accepts a score but goes on showing their edit.
    override_remedy: StrOrPromise = ""
    score_extras: Callable[[Sending], Json] = lambda _: {}
    hold_for: Callable[[LmsError], holds.Hold | None] = standard_hold
    all_refused: StrOrPromise = gettext_lazy(
        "The LMS lists none of these people as students of the course."
    )
