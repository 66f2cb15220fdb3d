from typing import Any

from django import template
from django.conf import settings
from django.utils.safestring import SafeString

from foke_core.formats.markup import from_markdown
from foke_core.language.chat import is_local
from foke_core.tutoring.quotes import as_rich, ticks_as_code
from foke_core.tutoring.values import Hint
from foke_lti.courses.ai import may_ask
from foke_lti.courses.models import Concept, Visit
from foke_lti.courses.rendering import render
from foke_lti.learning.models import Evidence
from foke_lti.tutor.hints import hints_of
from foke_lti.tutor.models import Draft, Exchange
from foke_lti.tutor.showing import Addresses
from foke_lti.tutor.tutors import first_tutor

register = template.Library()


@register.filter
def quoted(text: str) -> SafeString:
    return render(as_rich(text))


@register.filter
def ticked(text: str) -> SafeString:
    return render(ticks_as_code(text))


@register.filter
def from_draft(markdown: str) -> SafeString:
    return render(from_markdown(markdown))


@register.simple_tag
def llm_place(visit: Visit) -> str:
    """Where a question goes: "off", "local" or "hosted"."""
    if not may_ask(visit.course, visit.member if visit.role == "student" else None):
        return "off"
    return "local" if is_local(settings.FOKE_LLM) else "hosted"


@register.simple_tag
def approved_drafts(concept: Concept) -> list[Draft]:
    return list(concept.drafts.filter(approved=True).order_by("-kind"))


@register.simple_tag
def unread_reports(visit: Visit) -> int:
    rows = Exchange.objects.filter(conversation__tutor__course=visit.course, report__isnull=False)
    return rows.filter(report_read=False).count()


@register.simple_tag
def hint_state(visit: Visit, evidence: Evidence) -> dict[str, Any]:
    """Empty if the teacher has switched the tutor off."""
    if not first_tutor(visit.course).is_open:
        return {}
    if (row := hints_of(evidence)) is None or row.steps is None:
        return {"waiting": row is not None, "more": row is None}
    addresses, taken = Addresses(visit), map(Hint.model_validate, row.steps[: row.asked])
    return {
        "taken": [(hint.text, hint.quote and addresses.cite(hint.quote)) for hint in taken],
        "count": len(row.steps),
        "more": row.asked < len(row.steps),
    }
