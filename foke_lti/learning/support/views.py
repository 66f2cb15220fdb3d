"""A student's rating of help, and the teacher's view of the agents."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.learning.support.decisions import note_frustration, rate


@student_page
def rate_support(request: HttpRequest, visit: Visit, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(visit.member.support_decisions, id=decision_id)
    rating = request.POST.get("rating")
    if rating == "frustrated":
        note_frustration(decision)
    elif rating in ("yes", "no"):
        rate(decision, helpful=rating == "yes")
    if not (rating and request.headers.get("HX-Request")):
        return go(visit.url("path"))
    decision.refresh_from_db()
    return show(request, visit, "learning/support/rating.html", decision=decision)
