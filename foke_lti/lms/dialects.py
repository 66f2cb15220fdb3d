"""Chooses a registration's dialect."""

from foke_lti.lms.canvas.dialect import CANVAS
from foke_lti.lms.dialect import Dialect
from foke_lti.lms.models import Registration
from foke_lti.lms.moodle.dialect import MOODLE

STANDARD = Dialect()
DIALECTS = {"moodle": MOODLE, "canvas": CANVAS}


def dialect_of(registration: Registration) -> Dialect:
    return DIALECTS.get(registration.product, STANDARD)
