from foke_lti.sandbox.canvas.dialect import CANVAS
from foke_lti.sandbox.dialect import Dialect
from foke_lti.sandbox.models import Site
from foke_lti.sandbox.moodle.dialect import MOODLE

DIALECTS = {"moodle": MOODLE, "canvas": CANVAS}


def dialect_of(site: Site) -> Dialect:
    return DIALECTS[site.dialect]
