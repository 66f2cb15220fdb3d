import json
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta

import jwt
import pytest
from django.db.models import F
from lti1p3platform.exceptions import LtiException

from foke_lti.lms import keys
from foke_lti.lms.deep_linking import Item, response_form
from foke_lti.lms.errors import Refusal
from foke_lti.lms.messages import DeepLinkRequest
from foke_lti.lms.vocabulary import DEEP_LINKING

DUE = datetime(2030, 5, 1, 21, tzinfo=UTC)
HOMEWORK = Item("Essay", "a < b", {"homework": "1"}, "homework-1", 7.5, DUE)


@pytest.fixture
def asked(platform):
    request = platform.launch(deep_linking=True).deep_link
    kept = DeepLinkRequest(**json.loads(json.dumps(asdict(request))))
    return replace(kept, accept_multiple=True)


def links(platform, request, *items):
    return platform.validate_deeplinking_resp(
        {"JWT": response_form(platform.tool, request, items)[1]}
    )


def test_an_independent_platform_accepts_the_links(platform, asked):
    graded, plain = links(platform, asked, HOMEWORK, Item("Tutor"))
    assert (graded["lineItem"]["resourceId"], graded["lineItem"]["scoreMaximum"]) == (
        "homework-1",
        7.5,
    )
    assert graded["submission"] == {"endDateTime": "2030-05-01T21:00:00+00:00"}
    assert (graded["custom"], graded["text"]) == ({"homework": "1"}, "a < b")
    assert set(plain) == {"type", "title", "url"}
    assert links(platform, asked) == []


def test_the_return_url_and_data_come_back_unchanged(platform, asked):
    for data in ["opaque", None]:
        url, token = response_form(platform.tool, replace(asked, data=data), [])
        claims = jwt.decode(token, options={"verify_signature": False})
        assert claims.get(f"{DEEP_LINKING}data", "left out") == (data or "left out")
    assert url == f"{platform.server.url}/return?a=1&b=2"


def test_what_the_lms_does_not_accept_is_not_sent(platform, asked):
    assert "lineItem" not in links(platform, replace(asked, accept_line_items=False), HOMEWORK)[0]
    with pytest.raises(Refusal, match="only one link"):
        links(platform, replace(asked, accept_multiple=False), HOMEWORK, HOMEWORK)


def test_moodle_gets_whole_points_up_to_100_and_escaped_text(platform, asked):
    platform.tool.product = "moodle"
    sent = links(platform, asked, *(replace(HOMEWORK, points=p) for p in [0.2, 7.5, 250]))
    assert [link["lineItem"]["scoreMaximum"] for link in sent] == [1, 8, 100]
    assert sent[0]["text"] == "a &lt; b"


def test_rotation_overlaps(platform, asked):
    def pass_time(span):
        platform.tool.keys.update(
            signs_from=F("signs_from") - span, retires_at=F("retires_at") - span
        )

    def published():
        return platform.client.get(platform.tool.url("jwks")).json()["keys"]

    (old,) = published()
    keys.rotate(platform.tool)
    assert links(platform, asked) == [], "an LMS that cached the old key set is still served"
    pass_time(keys.NOTICE + timedelta(seconds=1))
    with pytest.raises(LtiException, match="Unable to find"):
        links(platform, asked)
    assert old in published()
    platform.read_tool_keys()
    assert links(platform, asked) == []
    pass_time(keys.OVERLAP)
    (new,) = published()
    assert new != old
    assert "d" not in new


def test_private_keys_are_sealed_and_can_be_replaced_when_the_secret_is_lost(
    platform, asked, settings
):
    assert "PRIVATE KEY" not in platform.tool.keys.get().sealed_pem
    settings.SECRET_KEY = "another"
    with pytest.raises(Refusal) as refusal:
        links(platform, asked)
    assert "rotate_keys --now" in refusal.value.who_mends
    keys.rotate(platform.tool, at_once=True)
    platform.read_tool_keys()
    assert links(platform, asked) == []
