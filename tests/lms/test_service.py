"""Tokens, paging, and where calls may go."""

import threading

import pytest
from django.utils import timezone

from foke_lti.lms import roster, transport
from foke_lti.lms.errors import Denied, LmsError, Throttled, Unavailable
from foke_lti.lms.models import AccessToken
from tests.lms.independent import Platform, serving


def page(*ids, headers=None):
    return 200, headers or {}, {"members": [{"user_id": i, "roles": ["Learner"]} for i in ids]}


def answer(platform, *answers):
    """The roster answers with each of these in turn, and then stays at the last."""
    left = list(answers)
    platform.routes["/members"] = lambda _: left.pop(0) if len(left) > 1 else left[0]


def calls(platform, path):
    return [each for each in platform.server.seen if each.path.startswith(path)]


@pytest.fixture
def context(platform):
    answer(platform, page(1))
    return platform.launch().context


def test_a_token_is_shared_until_near_its_end(platform, context):
    roster.fetch(context)
    roster.fetch(context)
    bearer = calls(platform, "/members")[0].headers["Authorization"].removeprefix("Bearer ")
    assert platform.validate_token(bearer)
    assert bearer not in AccessToken.objects.get().sealed
    assert len(calls(platform, "/token")) == 1
    AccessToken.objects.update(renew_at=timezone.now())
    roster.fetch(context)
    assert len(calls(platform, "/token")) == 2
    assert all(each.headers["User-Agent"].startswith("FOKE") for each in platform.server.seen)


def test_schools_with_one_issuer_do_not_share_a_token(platform, context):
    roster.fetch(context)
    twin = Platform(
        client=platform.client, server=platform.server, routes=platform.routes, key="second"
    )
    roster.fetch(twin.launch().context)
    first, second = (each.headers["Authorization"] for each in calls(platform, "/members"))
    assert first != second


def test_a_refused_token_is_renewed_once(platform, context):
    answer(platform, (401, {}, ""), page(1))
    assert len(roster.fetch(context)) == 1
    answer(platform, (401, {}, ""))
    with pytest.raises(Denied, match="administrator"):
        roster.fetch(context)
    assert len(calls(platform, "/token")) == 3


def test_only_a_403_about_the_rate_limit_is_tried_again(platform, context):
    answer(platform, (403, {}, "403 Forbidden (Rate Limit Exceeded)"), (429, {}, ""), page(1))
    assert len(roster.fetch(context)) == 1
    answer(platform, (403, {}, "Forbidden"), page(1))
    with pytest.raises(Denied):
        roster.fetch(context)
    answer(platform, (429, {"Retry-After": "30"}, ""))
    with pytest.raises(Throttled) as throttled:
        roster.fetch(context)
    assert throttled.value.seconds == 30


def test_the_next_page_is_followed_exactly(platform, context):
    following = "/members?page=bookmark:WyJhQiIsMV0,x%2By"
    link = (
        f'<{platform.server.url}/members>; rel="first",<{platform.server.url}{following}>; REL=next'
    )
    answer(platform, page(1, 2, headers={"lInK": link}), (502, {}, ""), page(2, 3))
    assert [person.user_id for person in roster.fetch(context)] == ["1", "2", "3"]
    assert calls(platform, "/members")[-1].path == following


@pytest.mark.parametrize("broken", [(500, {}, ""), (200, {}, "<html>"), (200, {}, {}), "loop"])
def test_a_roster_is_whole_or_an_error(platform, context, broken):
    first = page(1, headers={"Link": '</members?page=2>; rel="next"'})
    answer(platform, first, first if broken == "loop" else broken)
    with pytest.raises(LmsError, match=r"LMS.*\.$"):
        roster.fetch(context)


def test_calls_stay_with_the_hosts_that_were_named(platform, context):
    with serving({"/members": lambda _: page(9)}) as other:
        for elsewhere in [
            page(1, headers={"Link": f'<{other.url}/members>; rel="next"'}),
            (302, {"Location": f"{other.url}/members"}, ""),
        ]:
            answer(platform, elsewhere)
            with pytest.raises(LmsError):
                roster.fetch(context)
        assert not other.seen


def test_a_public_foke_calls_neither_plain_http_nor_its_own_machine(platform, settings):
    settings.FOKE_LOOPBACK = False
    url = platform.server.url
    with pytest.raises(Denied, match="only over HTTPS"):
        transport.call("GET", url)
    for host in ["127.0.0.1", "localhost"]:
        with pytest.raises(Denied, match="local to its own server"):
            transport.call("GET", url.replace("http://127.0.0.1", f"https://{host}"))
    assert not platform.server.seen


def test_a_silent_lms_is_given_up_on(platform, context, monkeypatch):
    roster.fetch(context)
    monkeypatch.setattr(transport, "TIMEOUT", (5, 0.05))
    given_up = threading.Event()
    platform.routes["/members"] = lambda _: given_up.wait(10) and page(1)
    with pytest.raises(Unavailable, match="did not answer"):
        roster.fetch(context)
    given_up.set()


def test_moodle_s_failure_to_load_the_keys_names_the_setting(platform, context):
    context.registration.product = "moodle"
    platform.routes["/token"] = lambda _: (404, {}, "Exception - fix_jwks_alg(): Argument #1")
    with pytest.raises(Denied, match="cURL blocked hosts"):
        roster.fetch(context)
