"""Why a mark is held back, and whom else the cause touches."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop


@dataclass(frozen=True)
class Hold:
    code: str
    sentence: str  # stored in English, since a lane serves many courses
    reach: Literal["student", "column", "course"] = "student"


NOT_A_STUDENT = Hold(
    "not-a-student", gettext_noop("The LMS does not list this person as a student of the course.")
)
NO_COLUMN = Hold(
    "no-column",
    gettext_noop("The gradebook has no column for this activity. It was deleted or never added."),
    "column",
)
NOT_FOUND = Hold(
    "not-found",
    gettext_noop("The LMS no longer offers this column to FOKE. The course may have ended."),
    "column",
)
UNPUBLISHED = Hold(
    "unpublished", gettext_noop("The assignment is not published in the LMS."), "column"
)
CONCLUDED = Hold(
    "concluded", gettext_noop("The course has ended, so the LMS takes no more marks."), "course"
)
LOCKED = Hold("locked", gettext_noop("The grade is locked in the LMS's gradebook."))
NO_ATTEMPTS = Hold(
    "no-attempts",
    gettext_noop(
        "The LMS allows this student no more attempts. Retry to send the mark "
        "without a new attempt."
    ),
)
REFUSED = Hold(
    "refused",
    gettext_noop("The LMS refused this mark. If a retry fails too, tell your administrator."),
)

# Only a teacher's retry or a new mark sends these again.
FUTILE = [NO_ATTEMPTS.code, REFUSED.code]

RETRYING = "retrying"  # the code of a mark that waits after a passing fault


def explain(code: str, reason: str) -> str:
    """A stored reason in a teacher's words and language. The admin's page has the fault itself."""
    if code == RETRYING:
        return _("The LMS has not taken the mark yet. FOKE will try again.")
    return _(reason) if reason else ""
