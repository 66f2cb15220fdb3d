"""Requests recorded from Moodle are sent to the sandbox, and the replies compared."""

import json
import re
import time
from datetime import datetime

import pytest

from foke_lti.sandbox import api
from foke_lti.sandbox.moodle.names import column_url, columns_url, roster_url
from foke_lti.sandbox.vocabulary import LTI, POST_SCORES, SCOPES, SPEC, TOOL_CONFIGURATION
from tests.sandbox.probe import below
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared
SERVICES = "https://localhost:18443/mod/lti/services.php/"


@pytest.fixture
def dialect():
    return "moodle"


def recorded(name):
    return json.loads((SHARED / "lms" / f"{name}.json").read_text())


def body_of(response):
    try:
        return response.json()
    except ValueError:
        return response.text


def comparable(value):
    """Addresses and database ids differ between two sites; all else must be equal."""
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if isinstance(value, dict):
        return {name: comparable(each) for name, each in value.items()}
    if isinstance(value, str) and "/mod/lti/" in value:
        return re.sub(r"(?<=/)\d+|(?<=type_id=)\d+", "N", re.sub(r"[^<]*?/mod/lti/", "", value))
    if isinstance(value, str) and value.startswith(("Not Found", "No handler")):
        return re.sub(r"\d+", "N", value)
    return "a page" if isinstance(value, str) and value.startswith("<") else value


def replay(probe, case, url, token=None):
    sent, expected = case["request"], case["response"]
    response = probe.call(sent["method"], url, sent.get("body"), sent["headers"], token)
    link = response.headers.get("Link", "").encode("latin-1").decode()
    assert response.status_code == expected["status"], case["case"]
    assert response.headers["Content-Type"].startswith(expected["headers"]["Content-Type"])
    assert comparable(link) == comparable(expected["headers"].get("Link", "")), case["case"]
    return comparable(body_of(response)), comparable(expected["body"])


def recorded_class(school):
    """The recorded course's people, by their Moodle ids, which a new site gives in this order."""
    school.student.delete()
    school.student.person.delete()
    roles = ["assistant", "teacher", *["student"] * 7]
    people = [school.teacher, *(api.enrol(school.course, "A B", role) for role in roles)]
    api.change(people[-1], suspended=True)
    return {each.person.lti_id: each for each in people}


def recorded_columns(school):
    links = {"1": ("practice", 10), "5": ("fractions", 100), "6": ("slope", 100)}
    columns = {}
    for key, (link_id, (tag, maximum)) in zip("456", links.items(), strict=True):
        link = api.add_activity(
            school.course, f"FOKE {tag}", maximum=maximum, tag=tag, resource_id=f"res-{tag}"
        )
        api.change(link, lti_id=link_id)
        columns[key] = link.columns.get()
    api.change(columns["4"], review={"url": "https://127.0.0.1:19443/launch/"})
    return columns


def test_scores_and_results(school, probe):
    people, columns = recorded_class(school), recorded_columns(school)
    for key in "78":
        columns[key] = school.course.columns.create(tool=school.tool, label=key, maximum=10)
    urls = {key: column_url(school.tool, column) for key, column in columns.items()}
    columns["8"].delete()
    for case in recorded("moodle/ags/scores"):
        key, user_id = case["request"]["url"].split("/")[-3], case["request"]["body"]["userId"]
        after = case["result_after"]
        if "after a teacher set 3" in case["case"]:
            grade = api.edit_grade(columns[key], people[user_id], 3, "teacher says 3")
            api.change(grade, stamped_at=datetime.fromisoformat("2027-01-02T17:33:03Z"))
        if "locked at 2" in case["case"]:
            grade = api.edit_grade(columns[key], people[user_id], 2)
            api.change(grade, locked=True, stamped_at=datetime.fromisoformat(after[0]["timestamp"]))
        got, expected = replay(probe, case, below(urls[key], "scores"))
        assert got == expected, case["case"]
        accept = {"Accept": "application/vnd.ims.lis.v2.resultcontainer+json"}
        results = f"{below(urls[key], 'results')}&user_id={user_id}"
        # The recording read the whole column after the one user id that is not a number.
        if user_id.isdecimal():
            got = probe.call("GET", results, headers=accept).json()
            assert comparable(got) == comparable(after), case["case"]

    def by_user(results):
        return sorted(results, key=lambda each: each["userId"]) if results != "a page" else results

    for case in recorded("moodle/ags/results"):
        path, query = case["request"]["url"].split("?type_id=1")
        got, expected = replay(probe, case, below(urls[path.split("/")[-3]], "results") + query)
        assert by_user(got) == by_user(expected), case["case"]


def test_line_items(school, probe):
    urls = {key: column_url(school.tool, each) for key, each in recorded_columns(school).items()}
    listing = columns_url(school.tool, school.course)
    tokens = {
        "unknown token": "unknown",
        "token without the scope": probe.ask_token([POST_SCORES]).json()["access_token"],
    }
    for case in recorded("moodle/ags/line-items"):
        path, query = case["request"]["url"].removeprefix(SERVICES).split("?type_id=1")
        url = urls[path.split("/")[2]] if path.endswith("/lineitem") else listing
        if path.startswith("99/"):
            url = url.replace(f"/{school.course.pk}/lineitems", "/999999/lineitems")
        got, expected = replay(probe, case, url + query, tokens.get(case["case"]))
        assert got == expected, case["case"]
        if case["response"]["status"] == 201:
            key = case["response"]["body"]["id"].split("/")[-2]
            urls[key] = column_url(school.tool, school.course.columns.last())


def test_roster(school, probe):
    people, cases = recorded_class(school), recorded("moodle/nrps/memberships")
    recorded_columns(school)
    for member in cases[0]["response"]["body"]["members"]:
        # Enrolled anew, in the recorded order.
        old = people[member["user_id"]]
        old.delete()
        api.enrol(school.course, old.person, old.role)

    def shape(body):
        members = body.get("members", [])
        return [(each["user_id"], each["roles"], sorted(each)) for each in members] or body

    for case in cases:
        api.change(school.site, privacy="anonymous" if "privacy" in case["case"] else "")
        api.change(school.tool, scopes=[] if "switched off" in case["case"] else SCOPES)
        query = case["request"]["url"].partition("memberships")[2]
        got, expected = replay(probe, case, roster_url(school.tool, school.course) + query)
        assert shape(got) == shape(expected), case["case"]


def test_token_endpoint(school, probe):
    now = int(time.time())
    requests = {
        "all scopes": {},
        "one granted and one unknown scope": {"scopes": [POST_SCORES, "other"]},
        "only an unknown scope": {"scopes": ["other"]},
        "unknown client": {"claims": {"sub": "other"}},
        "expired assertion": {"claims": {"exp": now - 10}},
        "no kid header": {"kid": None},
        "kid not in JWKS": {"kid": "other"},
        "aud is the issuer, not the token URL": {"claims": {"aud": probe.platform["issuer"]}},
        "jti first use": {"claims": {"jti": "1"}},
        "same jti again": {"claims": {"jti": "1"}},
    }
    cases = {case["case"]: case["response"] for case in recorded("moodle/lti/token-endpoint")}
    for name, options in requests.items():
        response, expected = probe.ask_token(**options), cases[name]
        body = body_of(response)
        if response.ok:
            body["access_token"] = expected["body"]["access_token"]
        assert (response.status_code, body) == (expected["status"], expected["body"]), name
        assert response.headers["Content-Type"] == expected["headers"]["Content-Type"]


def test_deep_linking_responses(school, probe):
    for case in recorded("moodle/lti/deep-linking-responses"):
        probe.items = case["response_claims"][f"{SPEC}lti-dl/claim/content_items"]
        before = school.course.activities.count()
        if "form_errors" in case or "dialog_stuck_showing" in case:
            with pytest.raises(api.Problem, match="params_to_string|between 1 and 100"):
                school.deep_link(lambda visitor: None)
        else:
            school.deep_link(lambda visitor: None)
        made = [
            (each.title, each.text, each.url, getattr(each.columns.first(), "maximum", None))
            for each in school.course.activities.all()[before:]
        ]
        expected = case["activities_created"]
        assert made == [(e["name"], e["intro"], e["toolurl"], e["grademax"]) for e in expected]


def outline(claims):
    """Each claim's type and field names. Basic Outcomes is not LTI Advantage, and is left out."""
    return {
        name: sorted(value) if isinstance(value, dict) else type(value)
        for name, value in claims.items()
        if "lti-bo" not in name
    }


def test_registration_and_launch_claims(school, probe, visitor):
    registration = recorded("moodle/lti/dynamic-registration")
    assert outline(probe.platform) == outline(registration["openid_configuration"])
    assert probe.registration.keys() == registration["response"].keys()
    api.change(school.tool, custom=registration["request"][TOOL_CONFIGURATION]["custom_parameters"])
    custom = {"skill": "fractions", "Mixed-Case Key": "a=b;c"}
    link = api.add_activity(school.course, "Practice", custom=custom, maximum=10)
    api.change(link.columns.get(), review={})
    assistant = api.enrol(school.course, "A B", "assistant")
    grade = api.edit_grade(link, school.student, 1)
    launches = {
        "launch-teacher": lambda: visitor.launch(school.teacher, link),
        "launch-non-editing-teacher": lambda: visitor.launch(assistant, link),
        "launch-student": lambda: visitor.launch(school.student, link),
        "launch-submission-review": lambda: visitor.review(school.teacher, grade),
        "deep-linking-request": lambda: visitor.start_deep_linking(school.teacher),
        "launch-student-privacy-never": lambda: visitor.launch(school.student, link),
    }

    def unfilled(claims):
        values = claims[f"{LTI}custom"].items()
        return {name: value for name, value in values if value is None or value.startswith("$")}

    for name, launch in launches.items():
        api.change(school.site, privacy="anonymous" if "never" in name else "")
        launch()
        case = recorded(f"moodle/lti/{name}")
        assert outline(probe.claims) == outline(case["claims"]), name
        assert unfilled(probe.claims) == unfilled(case["claims"]), name
        assert probe.claims[f"{LTI}roles"] == case["claims"][f"{LTI}roles"], name
        assert probe.claims["exp"] - probe.claims["iat"] == 60
        assert probe.posted.keys() == set(case["form_fields"])
    assert probe.login.keys() == recorded("moodle/lti/launch-teacher")["login"]["params"].keys()


@pytest.mark.parametrize("dialect", ["canvas"])
def test_canvas_errors(school, probe, homework, column_url):
    errors = recorded("canvas/ags-errors")

    def check(name, response):
        assert {"status": response.status_code, "body": body_of(response)} == errors[name]

    def score(**fields):
        return probe.post_score(column_url, school.student, scoreGiven=1, **fields)

    assert recorded("canvas/launch-claims").keys() - probe.claims.keys() == set()
    check("token_wrong_audience", probe.ask_token(claims={"aud": probe.platform["issuer"]}))
    check("not_a_student", probe.post_score(column_url, school.teacher))
    assert score(timestamp="2026-10-06T09:20:03.117+00:00").ok
    check("stale_timestamp", score(timestamp="2026-10-06T09:00:00.000Z"))
    api.change(homework, allowed_attempts=1)
    check("attempts_used_up", score(timestamp="2026-10-07T00:00:00Z"))
    api.change(homework, published=False)
    check("assignment_unpublished", score())
    homework.delete()
    check("assignment_deleted", score())
    api.change(school.course, concluded=True)
    check("course_concluded", score())
    school.course.delete()
    check("not_found", score())
    api.set_faults(school.site, api.Faults(throttle=1, throttle_status=403))
    check("throttled_older_canvas", score())
