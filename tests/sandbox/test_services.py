from datetime import UTC, datetime

import pytest
import requests
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import RequestFactory
from hypothesis import given, strategies

from foke_lti.sandbox import api
from foke_lti.sandbox.canvas.access import paged
from foke_lti.sandbox.canvas.scores import SUBMISSION
from foke_lti.sandbox.vocabulary import AGS_CLAIM, LTI, NRPS_CLAIM
from tests.sandbox.probe import below

canvas = pytest.mark.parametrize("dialect", ["canvas"])
moodle = pytest.mark.parametrize("dialect", ["moodle"])


def test_services_need_a_live_token_from_the_tools_own_key(school, probe, column_url):
    forged = probe.ask_token(key=rsa.generate_private_key(public_exponent=65537, key_size=2048))
    assert forged.status_code == 400
    assert probe.call("GET", column_url).json()["scoreMaximum"] == 20
    api.expire_tokens(school.site)
    assert probe.call("GET", column_url).status_code == 401
    assert api.call_counts(school.site) == {"token": 2, "lineitem": 2}


@moodle
def test_moodle_replaces_grade_and_comment_but_not_an_override(school, probe, homework, column_url):
    def post(second, **fields):
        status = probe.post_score(column_url, school.student, second, **fields).status_code
        grade = api.grade_of(homework, school.student)
        return status, grade.score, grade.comments

    assert post(1, scoreGiven=5, comment="Good") == (200, 10, ["Good"])
    assert post(1, scoreGiven=6) == (409, 10, ["Good"])
    assert post(2, scoreGiven=6) == (200, 12, [])
    assert post(3, comment="Alone") == (200, None, ["Alone"])
    api.edit_grade(homework, school.student, 3)
    assert post(0, scoreGiven=9, timestamp="2099-01-01T00:00:00Z") == (200, 3, ["Alone"])


@canvas
def test_canvas_scores_have_side_effects(school, probe, homework, column_url):
    def post(options=None, **fields):
        assert probe.post_score(column_url, school.student, **fields, **{SUBMISSION: options}).ok
        grade = api.grade_of(homework, school.student)
        return grade.score, len(grade.comments), grade.attempts, grade.late

    def result():
        [only] = probe.call("GET", below(column_url, "results")).json()
        return only.get("resultScore"), only.get("resultMaximum")

    api.change(homework, due_at=datetime(2026, 1, 1, tzinfo=UTC))
    on_time = {"submittedAt": "2025-12-31T00:00:00Z"}
    regrade = {"new_submission": False}
    assert post(scoreGiven=5, comment="Good", submission=on_time) == (10, 1, 1, False)
    assert post(regrade, scoreGiven=15, comment="Good") == (30, 2, 1, False)
    assert post(regrade | {"preserve_score": True}, comment="More") == (30, 3, 1, False)
    assert result() == (None, None)
    assert post(regrade | {"prioritize_non_tool_grade": True}, scoreGiven=1) == (30, 3, 1, False)
    api.edit_grade(homework, school.student, 8)
    assert result() == (4, 10)
    assert post(comment="Alone") == (None, 4, 2, True)
    api.change(school.course, published=False)
    assert probe.post_score(column_url, school.student).status_code == 422


@canvas
def test_canvas_pages_rosters_and_line_items(school, probe, column_url):
    for number in range(50):
        api.enrol(school.course, f"Student {number}", suspended=number == 0)
    roster = probe.call("GET", probe.claims[NRPS_CLAIM]["context_memberships_url"])
    following = roster.links["next"]["url"]
    last = probe.call("GET", following)
    assert [len(page.json()["members"]) for page in (roster, last)] == [50, 1]
    assert "next" not in last.links
    assert probe.call("GET", following.lower()).status_code == 400

    listing = probe.claims[AGS_CLAIM]["lineitems"]
    column = {"label": "Same", "scoreMaximum": 5, "resourceId": "same"}
    made = [probe.call("POST", listing, column).json()["id"] for _ in range(11)]
    first = probe.call("GET", f"{listing}?resource_id=same")
    second = probe.call("GET", first.links["next"]["url"])
    assert [each["id"] for each in first.json() + second.json()] == made
    assert len(second.json()) == 1
    assert [probe.call("DELETE", url).status_code for url in (made[0], column_url)] == [204, 401]
    school.launch(school.student, api.add_activity(school.course, "A link in a module"))
    column["resourceLinkId"] = probe.claims[f"{LTI}resource_link"]["id"]
    assert probe.call("POST", listing, column).status_code == 404


@canvas
def test_faults_are_seeded_and_strike_before_or_after_the_effect(school, probe, column_url):
    def run(seed):
        school.site.calls.all().delete()
        faults = api.Faults(0.2, 0.2, 0.2, 0.2, hang_seconds=0, kinds=("score",), seed=seed)
        api.set_faults(school.site, faults)
        for turn in range(25):
            probe.post_score(column_url, school.student, comment=f"{seed} {turn}")
        return list(school.site.calls.filter(kind="score").values_list("fault", "status"))

    calls = run(1)
    assert dict(calls) == {
        "": 200,
        "throttle": 429,
        "fail_before": 503,
        "fail_after": 502,
        "hang_before": 504,
        "hang_after": 504,
    }
    landed = [f"1 {turn}" for turn, (f, _) in enumerate(calls) if not f or f.endswith("after")]
    assert api.gradebook(school.course)["Student One", "Homework"].comments == landed
    assert run(1) == calls != run(2)

    api.set_faults(school.site, api.Faults(hang=1, hang_seconds=1))
    with pytest.raises(requests.Timeout):
        probe.http.get(column_url, timeout=0.5)


def test_shares_of_faults_cannot_exceed_all_calls():
    with pytest.raises(ValueError, match="more than 1"):
        api.Faults(throttle=0.6, hang=0.6)


@given(strategies.integers(0, 130), strategies.integers(1, 70))
def test_canvas_pages_hold_every_row_once(total, limit):
    rows, seen, url = list(range(total)), [], f"/rows?limit={limit}"
    while url:
        page, header = paged(RequestFactory().get(url), rows, 10)
        assert len(page) == min(limit, 50, total - len(seen))
        seen += page
        links = {link["rel"]: link["url"] for link in requests.utils.parse_header_links(header)}
        url = links.get("next")
    assert seen == rows
