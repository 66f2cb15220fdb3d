"""Every address in the URLconf, tried by those who may not have it."""

import re
import runpy
from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import path
from django.utils import timezone

from foke_lti.courses.access import COOKIE, SECRET_HEADER, teacher_page
from foke_lti.courses.models import Course, Lesson, Visit
from foke_lti.site import urls
from tests.site.crawl import ROUTES, patterns_in
from tests.site.outsiders import faults, rule_of
from tests.site.rows import Rows
from tests.support.people import Person, new_course

pytestmark = [pytest.mark.access, pytest.mark.django_db]

IN_A_VISIT = {route: pattern for route, pattern in ROUTES.items() if route.startswith("visit/")}
FOR_STUDENTS = {
    *("my-draft", "my-work", "attachment"),
    *("choose-step", "unsent"),
    *("conversation", "other-tutor", "react", "rate-prompt", "shared-tree", "hints"),
    "rate-support",
    *("home", "preview", "path", "work", "read", "practise", "set-practice", "check", "answer"),
    *("profile", "my-data", "my-download", "sign-out", "my-progress", "graded"),
    *("my-map", "concept", "my-homeworks", "my-homework", "tutor", "lesson", "image"),
}


def address(route, visit):
    return "/" + re.sub(r"<.*?>", "1", route.replace("<uuid:visit_id>", str(visit.id)))


def statuses(client, visit, routes=IN_A_VISIT, methods=("get", "post")):
    return {
        getattr(client, method)(address(route, visit)).status_code
        for route in routes
        for method in methods
    }


def test_every_address_of_a_real_site_has_a_rule(settings):
    settings.FOKE_SANDBOX = False
    served = [route for route, _ in patterns_in(runpy.run_path(urls.__file__)["urlpatterns"])]
    assert served == list(ROUTES)
    assert [route for route, pattern in ROUTES.items() if not rule_of(route, pattern)] == []
    assert {p.name for p in IN_A_VISIT.values() if "student" in p.callback.roles} == FOR_STUDENTS


def test_no_address_shows_or_changes_anything_for_an_outsider(course_in_use):
    found = faults(Rows(*course_in_use), ROUTES)
    assert not found, "\n".join(found)


def test_a_careless_new_address_is_caught(course_in_use, settings):
    @teacher_page
    def by_id(request, visit, lesson_id):
        return HttpResponse(Lesson.objects.filter(id=lesson_id).count())

    @teacher_page
    def lists_all(request, visit):
        return HttpResponse(Course.objects.values_list("members__name", flat=True))

    @teacher_page
    def by_form(request, visit):
        Lesson.objects.filter(id__in=request.POST.getlist("lesson")).update(title="Mine")
        return HttpResponse()

    visit = "visit/<uuid:visit_id>/"
    doors = ["", visit, "admin/", "api/v1/", "lti/", "events/"]
    new = [
        *(path(f"{door}new", lambda request, **_: HttpResponse()) for door in doors),
        path(visit + "thing/<int:thing_id>", by_id),
        path(visit + "one/<int:lesson_id>", by_id),
        path(visit + "all", lists_all),
        path(visit + "form", by_form),
    ]
    settings.ROOT_URLCONF = (*new, *urls.urlpatterns)
    found = "\n".join(faults(Rows(*course_in_use), dict(patterns_in(new))))
    assert re.findall("(.*)new has no rule", found) == doors
    assert "<int:thing_id> has no row" in found
    for teacher in ("another course's teacher", "another institution's teacher"):
        assert re.search(rf"/one/\d+ as {teacher} answered 200", found)
        assert f"/all as {teacher} showed" in found
    assert "another course's teacher changed courses.Lesson" in found


def test_a_garbled_secret_grants_nothing():
    visit = Person(new_course(), "teacher").visit
    assert Client(headers={SECRET_HEADER: "é"}).get(visit.root).status_code == 403


def test_a_cookie_reloads_a_page_and_changes_nothing():
    visit = Person(new_course(), "teacher").visit
    browser = Client()
    browser.cookies[COOKIE] = visit.secret
    assert browser.get(visit.url("lessons")).status_code == 200
    assert statuses(browser, visit, methods=["post"]) == {403}


def test_a_student_has_no_teachers_page():
    student = Person(new_course())
    others = [route for route, pattern in IN_A_VISIT.items() if pattern.name not in FOR_STUDENTS]
    assert statuses(student.client, student.visit, others) == {403}
    student.post("preview", {})
    assert student.status("overview") == 403


def test_a_visit_ends_with_time_or_with_the_enrolment():
    course = new_course()
    late, gone = Person(course, "teacher"), Person(course, active=False)
    Visit.objects.filter(id=late.visit.id).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert statuses(late.client, late.visit) == statuses(gone.client, gone.visit) == {403}
