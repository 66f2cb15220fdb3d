"""An essay from the bank as the start of a homework."""

import re

from django.http import QueryDict

from foke_core.content.richtext import plain_text
from foke_core.formats.markup import from_markdown
from foke_lti.courses.bank import bank
from foke_lti.courses.models import Course
from foke_lti.courses.views.inputs import ids_in


def homework_from(course: Course, query: QueryDict) -> dict[str, object]:
    """What fills the homework form, if the query names an essay."""
    row = bank(course).filter(id__in=ids_in(query, "essay"), answerable=False).first()
    if row is None:
        return {}
    essay = row.content
    return {
        "title": essay.name[:200],
        "prompt": as_markdown(essay.text),
        "reference": plain_text(essay.guidance or essay.feedback),
        "points": max(round(essay.points), 1),
    }


def as_markdown(rich: str) -> str:
    """Plain words where they say it all. Else HTML, which Markdown keeps up to an empty line."""
    words = "\n\n".join(plain_text(rich).splitlines())
    if re.sub(r"</?p>|\s", "", from_markdown(words)) == re.sub(r"</?p>|\s", "", rich):
        return words
    return "<div>" + re.sub(r"\n(?=\s*\n)", "&#10;", rich) + "</div>"
