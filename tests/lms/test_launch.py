import json
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from foke_lti.lms import platform_keys, refusals, registrations, state, tasks
from foke_lti.lms.models import Registration, SpentNonce
from foke_lti.lms.vocabulary import CLAIM
from tests.lms.independent import ABSENT, Platform, code_of
from tests.lms.urls import LAUNCHES
from tests.support.shared import SHARED, needs_shared


def test_login_is_a_plain_redirect_with_a_partitioned_cookie(platform):
    response = platform.login()
    query = dict(parse_qsl(urlsplit(response["Location"]).query))
    assert response.status_code == 302
    assert query["site"] == "1"
    assert query["lti_message_hint"] == "m 1&"
    assert query["redirect_uri"] == platform.tool.url("launch")
    secure, twin = (cookie.OutputString() for cookie in response.cookies.values())
    assert {"HttpOnly", "Secure", "SameSite=None", "Partitioned"} <= set(secure.split("; "))
    assert "Secure" not in twin


def test_over_https_there_is_only_the_secure_cookie(platform, settings):
    settings.FOKE_URL = "https://testserver"
    assert [cookie["secure"] for cookie in platform.login().cookies.values()] == [True]


def test_logins_that_are_not_from_this_lms_are_refused(platform):
    assert code_of(platform.login(iss="https://other.example")) == "wrong-platform"
    assert code_of(platform.login(client_id="7")) == "wrong-platform"
    assert code_of(platform.login(login_hint="")) == "not-a-launch"
    assert code_of(platform.client.get(platform.tool.url("launch"))) == "not-a-launch"
    unknown = "/lti/00000000-0000-0000-0000-000000000000/login"
    assert code_of(platform.client.get(unknown)) == "registration-unknown"


def test_a_launch_is_read_whole(platform):
    custom = {
        "activity": "path",
        "id": 812,
        "price": "$5",
        "due": None,
        "empty": "",
        "term": "$Canvas.term.endAt",
        "context_history": "3,2,truncated",
    }
    launch = platform.launch({f"{CLAIM}custom": custom, f"{CLAIM}tool_platform": {"guid": "g"}})
    assert set(launch.custom) == {"activity", "id", "price", "context_history"}
    assert (launch.kind, launch.custom["id"], launch.context.history) == ("link", "812", ["3", "2"])
    assert (launch.resource_link_id, launch.title, launch.cookies_work) == ("r1", "Practice", True)
    assert launch.line_item_url == f"{platform.server.url}/items/1"
    assert (launch.context.title, launch.context.deployment.platform_guid) == ("Algebra", "g")
    assert platform.launch({f"{CLAIM}custom": []}).custom == {}


def test_a_launch_works_once_even_with_its_cookie(platform):
    form = platform.mint()
    cookies = platform.client.cookies.output(attrs=[], header="", sep=";")
    assert platform.post(form).status_code == 200
    tasks.prune()
    assert code_of(platform.post(form)) == "launch-reused"
    assert code_of(platform.post(form, cookie=cookies)) == "launch-reused"
    SpentNonce.objects.update(spent_at=timezone.now() - timedelta(hours=1))
    tasks.prune()
    assert not SpentNonce.objects.exists()


def test_state_is_always_checked(platform, monkeypatch):
    form, other = platform.mint(), platform.mint()
    assert code_of(platform.post(form | {"state": ""})) == "state-invalid"
    assert code_of(platform.post(form | {"state": other["state"]})) == "token-invalid"
    stranger = Client().post(platform.tool.url("launch"), form)
    assert "Open in a new tab" in stranger.text
    assert not LAUNCHES
    assert platform.post(other).status_code == 200, "two logins at once do not disturb each other"
    monkeypatch.setattr(state, "LIFETIME", timedelta(0))
    assert code_of(platform.post(form)) == "launch-expired"


def test_a_tab_without_cookies_is_not_offered_another_tab(platform):
    form = platform.mint()
    platform.client.cookies.clear()
    assert code_of(platform.post(form, sec_fetch_dest="document")) == "cookies-blocked"


def test_a_cookie_found_missing_late_restarts_the_login_in_a_tab(platform):
    def offered():
        form = platform.mint(platform.login(lti_message_hint='{"cmid": 4}')["Location"])
        platform.client.cookies.clear()
        return platform.post(form).context["url"]

    assert platform.launch(authorize=platform.client.get(offered())["Location"])
    platform.tool.product = "moodle"
    registrations.amend(platform.tool, ["product"])
    assert offered() == f"{platform.server.url}/launch.php?id=4"


def test_a_stored_proof_counts_only_from_fokes_own_page(platform, settings):
    page = platform.login(lti_storage_target="_parent").context
    form, proof = platform.mint(page["authorize"]), page["state"].proof
    platform.client.cookies.clear()
    assert 'data-step="recall"' in platform.post(form).text
    for stored, origin in [(proof, "https://other.example"), (form["state"], settings.FOKE_URL)]:
        assert code_of(platform.post(form | {"stored": stored}, origin=origin)) == "cookies-blocked"
    assert platform.post(form | {"stored": proof}, origin=settings.FOKE_URL).status_code == 200
    assert not LAUNCHES.pop().cookies_work


def test_the_lms_s_error_and_the_handler_s_refusal_are_shown_as_text(platform):
    response = platform.post({"error": "login_required", "error_description": "<b>Log in</b>"})
    assert code_of(response) == "lms-error"
    assert "&lt;b&gt;Log in" in response.text
    form = platform.altered(platform.mint(), {f"{CLAIM}custom": {"refuse": "1"}})
    assert code_of(platform.post(form)) == "not-open"


def test_equal_issuers_and_client_ids_are_kept_apart(platform):
    twin = Platform(
        client=platform.client, server=platform.server, routes=platform.routes, key="second"
    )
    assert platform.launch().context != twin.launch().context
    assert code_of(twin.post(platform.mint())) == "state-invalid"
    assert code_of(twin.post(platform.mint(twin.login()["Location"]))) == ("key-unknown")


def test_deployments_are_learnt_from_the_token(platform):
    platform.launch(authorize=platform.login(lti_deployment_id="typed")["Location"])
    platform.launch({f"{CLAIM}deployment_id": "d2"})
    assert {each.lti_id for each in platform.tool.deployments.all()} == {"d1", "d2"}


def test_deployments_share_a_course_id_only_within_one_school(platform):
    def course(deployment, guid=None):
        school = {f"{CLAIM}tool_platform": {"guid": guid}}
        return platform.launch({f"{CLAIM}deployment_id": deployment, **school}).context

    north = course("account", "north")
    assert course("course", "north") == course("account", "north") == north
    assert course("account", "renamed") == north
    assert len({north, course("other", "south"), course("bare"), course("also bare")}) == 4


def test_deep_linking_does_not_forget_the_roster(platform):
    roster_url = platform.launch().context.roster_url
    assert platform.launch(deep_linking=True).context.roster_url == roster_url != ""


def test_a_switched_off_registration_is_refused_at_once(platform):
    platform.launch()
    form = platform.mint()
    Registration.objects.update(enabled=False)
    assert code_of(platform.post(form)) == "registration-off"


def test_a_repeat_launch_reads_once_writes_its_nonce_and_calls_nobody(platform, monkeypatch):
    monkeypatch.setattr("foke_lti.lms.registrations.CACHE_SECONDS", 3600)
    platform.launch()
    with CaptureQueriesContext(connection) as queries:
        platform.launch()
    assert (len(queries), SpentNonce.objects.count()) == (2, 2)
    assert len(platform.server.seen) == 1


def test_a_new_lms_key_is_loaded_but_made_up_ones_cause_no_flood(platform, monkeypatch):
    monkeypatch.setattr(platform_keys, "RELOAD_SECONDS", 3600)
    platform.launch()
    platform.use_key("second")
    platform.launch()
    for kid in "abc":
        form = platform.altered(platform.mint(), {}, headers={"kid": kid})
        assert code_of(platform.post(form)) == "key-unknown"
    assert len(platform.server.seen) == 2


def test_known_keys_outlast_an_outage_of_the_key_set(platform, monkeypatch):
    working = platform.routes["/jwks/first"]
    broken = platform.routes["/jwks/first"] = lambda _: (503, {}, "")
    assert code_of(platform.post(platform.mint())) == "keys-unreachable"
    platform.routes["/jwks/first"] = working
    platform.launch()
    platform.routes["/jwks/first"] = broken
    monkeypatch.setattr(platform_keys, "FRESH_SECONDS", 0)
    assert platform.launch()


@needs_shared
@pytest.mark.parametrize(
    ("name", "kind", "role"),
    [
        ("moodle/lti/launch-admin", "link", "teacher"),
        ("moodle/lti/launch-non-editing-teacher", "link", "teacher"),
        ("moodle/lti/launch-student-privacy-never", "link", "student"),
        ("moodle/lti/launch-submission-review", "review", "teacher"),
        ("moodle/lti/deep-linking-request", "deep-linking", "teacher"),
        ("canvas/launch-claims", "link", "student"),
    ],
)
def test_recorded_launches(platform, name, kind, role):
    recorded = json.loads((SHARED / "lms" / f"{name}.json").read_text())
    own = {"iss", "aud", "azp", "iat", "exp", "nonce"}
    claims = {k: v for k, v in recorded.get("claims", recorded).items() if k not in own}
    launch = platform.launch({f"{CLAIM}resource_link": ABSENT} | claims)
    assert (launch.kind, launch.person.role, launch.locale) == (kind, role, "en")
    assert launch.context.registration.product == name.split("/")[0]
    assert launch.for_user == ("6" if kind == "review" else "")
    assert not any(value.startswith("$") for value in launch.custom.values())


def test_every_refusal_code_is_documented():
    manual = (Path(__file__).parents[2] / "docs/lti.md").read_text()
    assert [code for code in refusals.REASONS if f"`{code}`" not in manual] == []
