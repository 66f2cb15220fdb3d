from typing import Any

from django import template
from django.template import Context

from foke_lti.integration.teaching.navigation import Tab, rows_of_tabs
from foke_lti.integration.teaching.setup import STEPS, Guide

register = template.Library()
SAY_SO_THEMSELVES = ("overview", "setup", "picker")  # that the course is not published


@register.simple_tag(takes_context=True)
def teacher_tabs(context: Context) -> tuple[list[Tab], list[Tab]]:
    return rows_of_tabs(context["visit"], context["request"].path)


@register.inclusion_tag("teaching/bar.html", takes_context=True)
def setup_bar(context: Context) -> dict[str, Any]:
    """On a page that is a step of an unfinished set-up: which, and the way on."""
    visit, name = context["visit"], context["request"].resolver_match.url_name
    step = next((step for step in STEPS if step.page == name), None)
    if visit.member.limited:
        return {}
    if not step or (guide := Guide(visit.course)).finished:
        return {"visit": visit, "in_trial": visit.course.in_trial and name not in SAY_SO_THEMSELVES}
    return {"visit": visit, "guide": guide, "step": step, "steps": len(STEPS)}
