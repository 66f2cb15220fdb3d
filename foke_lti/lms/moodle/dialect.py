import html
import json
from collections.abc import Mapping
from urllib.parse import urljoin

from django.utils.translation import gettext_lazy

from foke_lti.lms import holds
from foke_lti.lms.dialect import Dialect, standard_hold
from foke_lti.lms.errors import LmsError
from foke_lti.lms.models import Registration


def _relaunch_url(registration: Registration, login: Mapping[str, str]) -> str | None:
    """A message hint works once, but it names the activity, whose launch page makes a new one."""
    try:
        activity = int(json.loads(login["lti_message_hint"])["cmid"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return urljoin(registration.auth_url, f"launch.php?id={activity}")


def _hold_for(error: LmsError) -> holds.Hold | None:
    """The scores service gives no reason but its status, with an empty list as the body."""
    by_status = {400: holds.NOT_A_STUDENT, 500: holds.LOCKED}
    if error.body.strip() == "[]" and error.status in by_status:
        return by_status[error.status]
    return standard_hold(error)


def _mend_link_header(header: str) -> str:
    """Line item pages come with curly quotes (as UTF-8 read as Latin-1) and an HTML-escaped URL."""
    for quote in "“”":
        header = header.replace(quote.encode().decode("latin-1"), '"')
    return header.replace("&amp;", "&")


MOODLE = Dialect(
    name="Moodle",
    next_steps=(
        gettext_lazy(
            "Under Site administration > Plugins > Activity modules > External tool "
            "> Manage tools, "
            "press Activate on FOKE's card."
        ),
        gettext_lazy(
            "Open FOKE's settings there and set Tool configuration usage to “Show in "
            "activity chooser "
            "and as a preconfigured tool”."
        ),
        gettext_lazy("Teachers then find FOKE under “Add an activity or resource”."),
    ),
    privacy_remedy=(
        gettext_lazy(
            "In Moodle's settings for FOKE, under Privacy, set sharing of the launcher's name and "
            "email to Always."
        )
    ),
    keys_unreachable="fix_jwks_alg",
    keys_remedy=(
        gettext_lazy(
            "The LMS cannot load FOKE's public keys, which its administrator can "
            "mend. Moodle blocks "
            "private addresses and unusual ports: see “cURL blocked hosts list” and “cURL allowed "
            "ports list” under HTTP security."
        )
    ),
    relaunch_url=_relaunch_url,
    # Any other maximum is refused or becomes 100. Scores are rescaled, so marks keep their share.
    link_points=lambda points: min(max(round(points), 1), 100),
    # The description is shown as HTML.
    link_text=html.escape,
    mend_link_header=_mend_link_header,
    override_remedy=(
        gettext_lazy(
            "Moodle hides the new mark until you remove the override: in the grader "
            "report, turn on "
            "Edit mode, choose “Edit grade” in the mark's menu and untick “Overridden”."
        )
    ),
    hold_for=_hold_for,
)
