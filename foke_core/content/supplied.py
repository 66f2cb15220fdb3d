"""Words that FOKE puts into a matching question. They are stored in English, as digests need."""

import re

from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop

NO_MATCH = gettext_noop("None of these")
PLACE = gettext_noop("Place {number}")  # a row of an ordering


def worded(text: str) -> str:
    """A row or choice in the reader's language, if it is one of these."""
    if place := re.fullmatch(PLACE.format(number=r"(\d+)"), text):
        return _(PLACE).format(number=place[1])
    return _(NO_MATCH) if text == NO_MATCH else text
