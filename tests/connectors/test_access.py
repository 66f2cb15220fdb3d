"""What admins are told when access fails, and who may ask for what."""

import json
from datetime import timedelta

import jwt
import pytest
import requests
from django.core import serializers
from django.utils import timezone

from foke_lti.integration.connectors.sync import sync_course
from foke_lti.integration.models import Connector
from foke_lti.lms.canvas.client import SCOPES
from foke_lti.lms.models import Institution
from foke_lti.sandbox import api, keys
from foke_lti.sandbox.native import acts
from foke_lti.sandbox.native.canvas_access import live_event
from foke_lti.sandbox.visitor import find, visible_text
from foke_lti.site.admin.access import sign_in_url

FAULTS = {
    "moodle": [
        ({"lacks": ["mod/quiz:viewreports"]}, "user mod/quiz:view, mod/quiz:viewreports."),
        ({"lacks": ["moodle/grade:viewall"]}, "moodle/grade:viewall"),
        ({"lacks": ["core_course_get_contents"]}, "add: core_course_get_contents."),
        ({"lacks": ["webservice/rest:use"]}, "has webservice/rest:use"),
        ({"secret": "another"}, "Moodle does not know FOKE's token. Make a new one"),
    ],
    "canvas": [
        ({"allows_includes": False}, "turn on “Allow Include Parameters”"),
        ({"lacks": [SCOPES[-2]]}, f"Canvas refused {SCOPES[-2]}. Add that scope"),
        ({"access_token": "", "refresh_token": ""}, "withdrawn FOKE's access. Authorise FOKE"),
        ({"access_token": "", "secret": "another"}, "enter its ID and secret again"),
    ],
}


def test_each_fault_is_shown_with_its_remedy_and_loses_nothing(campus, dialect, caplog):
    acts.attempt(campus.quiz(), campus.student, ["2", "5"])
    access = acts.access_of(campus.site)
    for fault, remedy in FAULTS[dialect]:
        working = {name: getattr(acts.access_of(campus.site), name) for name in fault}
        campus.allow(**fault)
        campus.sync()
        assert remedy in campus.feed.problem
        assert remedy in campus.test_connection()
        campus.allow(**working)
    assert "Syncing has stopped" in campus.page()
    assert "Connector needs attention" in visible_text(campus.admin.get("/admin/"))
    assert "FOKE can read" in campus.test_connection()
    campus.run()
    assert (len(campus.marks), campus.feed.problem) == (2, "")

    stored = serializers.serialize("json", Connector.objects.all())
    paths = " ".join(campus.site.calls.values_list("path", flat=True))
    places = [stored, paths, caplog.text, campus.admin.get(campus.admin_url).text]
    for secret in filter(None, [access.secret, access.refresh_token, access.access_token]):
        assert not any(secret in place for place in places)
    if dialect == "moodle":
        api.change(campus.registration, issuer=f"{api.page_url()}elsewhere")
        assert "a token goes only to the one" in campus.test_connection()


@pytest.mark.parametrize("dialect", ["canvas"])
def test_only_a_courses_teacher_and_its_admin_have_a_say(campus):
    school, other = campus.school, api.add_course(campus.site, "Another")
    api.enrol(other, campus.student.person)
    acts.attempt(acts.add_quiz(other, "Theirs", {"A?": ["a"]}), campus.student, ["a"])
    campus.press("all")
    assert not campus.course.pulled_activities.exists()

    student = school.launch(campus.student)
    assert student.get(student.page.url.replace("path/", "uploads/sync")).status_code == 403
    stranger = api.Visitor()
    stranger.get(sign_in_url(Institution.objects.create(name="Elsewhere")))
    stranger.submit()
    assert stranger.get(campus.admin_url).status_code == 404
    assert campus.admin.get("/admin/canvas-consent?state=&code=1").status_code == 400
    moved = campus.connect(address=f"{api.page_url()}elsewhere", secret="")
    assert "Enter the secret again" in moved

    campus.admin.get(campus.admin_url)
    campus.admin.submit("//form[.//*[@value='remove']]", {"action": "remove"})
    assert "once its administrator has connected it" in campus.page()
    assert campus.sync() == 0


@pytest.mark.parametrize("dialect", ["canvas"])
def test_a_signed_event_sets_off_a_pull_for_someone_who_never_launched(campus):
    quiz, student = campus.quiz(), campus.student
    # As when FOKE's LTI key lacks the custom field.
    campus.course.members.update(custom={})
    campus.sync()
    (url,) = find(campus.admin.get(campus.admin_url), "//input[@id='events']/@value")
    acts.attempt(quiz, student, ["2", "5"])
    # Too old for the list of changes, so only the event can lead to it.
    long_ago = timezone.now() - timedelta(days=2)
    quiz.standings.update(graded_at=long_ago, submitted_at=long_ago)
    event, owed = live_event(quiz, student), sync_course.owed(campus.course.id)

    claims = jwt.decode(event, options={"verify_signature": False})
    foreign = claims | {"metadata": claims["metadata"] | {"root_account_lti_guid": "other"}}
    refused = {
        "Tick “Sign Payload”": json.dumps(claims),
        "false signature": event[:-6] + "AAAAAA",
        "never opened FOKE": keys.sign(campus.site, foreign),
        "not Caliper": keys.sign(campus.site, {"data": []}),
    }
    for remedy, body in refused.items():
        assert requests.post(url, data=body).status_code == 400
        assert remedy in visible_text(campus.admin.get(campus.admin_url))
    assert requests.post(f"{url}0", data=event).status_code == 404
    assert not owed.exists()

    for _ in range(2):
        assert requests.post(url, data=event).status_code == 204
    assert owed.update(due_at=timezone.now()) == 1
    campus.run()
    assert [score for _, score in campus.marks] == [1, 0]
