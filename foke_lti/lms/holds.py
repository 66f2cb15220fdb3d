"""Why a mark is held back, and whom else the cause touches."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Hold:
    code: str
    sentence: str
    reach: Literal["student", "column", "course"] = "student"


NOT_A_STUDENT = Hold(
    "not-a-student", "The LMS does not list this person as a student of the course."
)
NO_COLUMN = Hold(
    "no-column",
    "The gradebook has no column for this activity. It was deleted or never added.",
    "column",
)
NOT_FOUND = Hold(
    "not-found",
    "The LMS no longer offers this column to FOKE. The course may have ended.",
    "column",
)
UNPUBLISHED = Hold("unpublished", "The assignment is not published in the LMS.", "column")
CONCLUDED = Hold("concluded", "The course has ended, so the LMS takes no more marks.", "course")
LOCKED = Hold("locked", "The grade is locked in the LMS's gradebook.")
NO_ATTEMPTS = Hold(
    "no-attempts",
    "The LMS allows this student no more attempts. Retry to send the mark without a new attempt.",
)
REFUSED = Hold("refused", "The LMS refused this mark. An administrator can see why in FOKE's log.")

# Only a teacher's retry or a new mark sends these again.
FUTILE = [NO_ATTEMPTS.code, REFUSED.code]
