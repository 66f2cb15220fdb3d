"""Looking at the LMS's own activities, taking a quiz and handing in an assignment."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import linebreaks

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.models import Enrolment, Site
from foke_lti.sandbox.native import acts
from foke_lti.sandbox.native.canvas_access import CLIENT_ID
from foke_lti.sandbox.native.models import Item
from foke_lti.sandbox.pages.rendering import member_page, page, show


def connector_details(site: Site) -> dict[str, str]:
    """What FOKE's admin enters to connect to this site."""
    secret = acts.access_of(site).secret
    if site.dialect == "moodle":
        return {"Web service token": secret}
    return {
        "Canvas's address": endpoint_url(site, "consent").removesuffix("/login/oauth2/auth"),
        "The API key's ID": CLIENT_ID,
        "The API key's secret": secret,
    }


@page
def item(request: HttpRequest, item_id: int) -> HttpResponse:
    """The address that tools are given, which cannot say who is following it."""
    return show(request, "item", {"item": get_object_or_404(Item, pk=item_id, published=True)})


@member_page
def take(request: HttpRequest, me: Enrolment, item_id: int) -> HttpResponse:
    quiz = get_object_or_404(me.course.items, pk=item_id, published=True)
    questions = list(quiz.questions.all())
    if request.method == "POST" and me.is_graded and questions:
        given = [(request.POST.get(str(each.pk)), each.choices) for each in questions]
        acts.attempt(quiz, me, [choice if choice in known else "" for choice, known in given])
        return redirect(request.path)
    if request.method == "POST" and me.is_graded and quiz.kind == Item.Kind.ASSIGNMENT:
        acts.hand_in(quiz, me, linebreaks(request.POST.get("text", ""), autoescape=True))
        return redirect(request.path)
    context = {
        "me": me,
        "item": quiz,
        "questions": [(each, sorted(each.choices)) for each in questions],
        "standing": quiz.standings.filter(person=me.person, hidden=False).first(),
    }
    return show(request, "item", context)
