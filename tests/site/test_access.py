"""Every address in the URLconf, tried by those who may not have it."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from foke_lti.courses.access import COOKIE, SECRET_HEADER
from foke_lti.courses.models import Visit
from foke_lti.site import urls
from tests.site.crawl import crawl, patterns_in
from tests.support.people import Person, new_course

pytestmark = [pytest.mark.access, pytest.mark.django_db]

ROUTES = dict(patterns_in(urls.urlpatterns))
IN_A_VISIT = {route: pattern for route, pattern in ROUTES.items() if route.startswith("visit/")}
# The LTI endpoints, the admin's pages, the API and events have guards and tests of their own.
OTHER_DOORS = ("lti/", "admin/", "api/", "events/", "sandbox/")
FOR_STUDENTS = {
    *("my-draft", "my-work", "attachment"),
    "choose-step",
    *("conversation", "other-tutor", "react", "rate-prompt", "shared-tree", "hints"),
    "rate-support",
    *("home", "preview", "path", "work", "read", "practise", "set-practice", "check", "answer"),
    *("profile", "my-data", "my-download"),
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


def test_every_address_has_a_rule():
    assert {r for r in ROUTES if not r.startswith(("visit/", *OTHER_DOORS))} == {"", "healthz"}
    assert {p.name for p in IN_A_VISIT.values() if "student" in p.callback.roles} == FOR_STUDENTS


def test_a_copied_address_grants_nothing():
    course = new_course()
    teacher, student = Person(course, "teacher"), Person(course)
    assert statuses(Client(), teacher.visit) == {403}
    assert statuses(Client(headers={SECRET_HEADER: "é"}), teacher.visit) == {403}
    assert statuses(student.client, teacher.visit) == {403}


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


def test_nothing_of_one_course_or_student_opens_for_another(course_in_use):
    for owner in course_in_use:
        outsider = Person(new_course(), owner.visit.role)
        addresses, _ = crawl(owner)
        naming_a_row = {
            name: found.replace(owner.visit.root, outsider.visit.root)
            for name, found in addresses.items()
            if any(key.endswith("_id") for key in list(resolve(urlsplit(found).path).kwargs)[1:])
        }
        assert len(naming_a_row) >= 5
        for found in naming_a_row.values():
            assert outsider.client.get(found).status_code in (404, 405), found
            assert outsider.client.post(found).status_code in (404, 405), found

    _, student = course_in_use
    assert Person(student.course).status("answer", student.member.evidence.first().id) == 404
