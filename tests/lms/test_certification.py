"""The valid and invalid launches that LTI certification asks of a tool, and their neighbours."""

import time

import pytest

from foke_lti.lms.models import Context
from foke_lti.lms.vocabulary import CLAIM, DEEP_LINKING, GRADES_CLAIM
from tests.lms.independent import ABSENT, INSTRUCTOR, LEARNER, LIS, code_of, key_pair
from tests.lms.urls import LAUNCHES

INVALID = [
    ({f"{CLAIM}version": "1.1"}, "message-invalid"),
    ({f"{CLAIM}version": ABSENT}, "message-invalid"),
    ({f"{CLAIM}message_type": ABSENT}, "message-invalid"),
    ({f"{CLAIM}message_type": "Other"}, "message-invalid"),
    ({f"{CLAIM}message_type": "LtiDeepLinkingRequest"}, "message-invalid"),
    ({f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}, "message-invalid"),
    ({f"{CLAIM}roles": ABSENT}, "message-invalid"),
    ({f"{CLAIM}roles": INSTRUCTOR}, "message-invalid"),
    ({f"{CLAIM}deployment_id": ABSENT}, "message-invalid"),
    ({f"{CLAIM}resource_link": {"title": "No id"}}, "message-invalid"),
    ({f"{CLAIM}resource_link": ABSENT}, "message-invalid"),
    ({f"{CLAIM}resource_link": None}, "message-invalid"),
    ({f"{CLAIM}context": "c1"}, "message-invalid"),
    ({f"{CLAIM}context": {"id": "c\0"}}, "message-invalid"),
    ({GRADES_CLAIM: {"lineitem": "file:///x"}}, "message-invalid"),
    ({"sub": ABSENT}, "message-invalid"),
    ({"sub": "x" * 256}, "message-invalid"),
    ({"iat": 11111, "exp": 22222}, "launch-expired"),
    ({"exp": ABSENT}, "token-invalid"),
    ({"iat": ABSENT}, "token-invalid"),
    ({"exp": [1]}, "token-invalid"),
    ({"nonce": ABSENT}, "token-invalid"),
    ({"nonce": "another"}, "token-invalid"),
    ({"iss": ABSENT}, "token-invalid"),
    ({"aud": ABSENT}, "token-invalid"),
    ({"iss": "https://platform.example/"}, "wrong-platform"),
    ({"aud": "1002"}, "wrong-platform"),
    ({"azp": "1002"}, "wrong-platform"),
    ({"aud": ["1001", "1002"], "azp": ABSENT}, "wrong-platform"),
]


def test_invalid_messages_are_refused_and_leave_nothing(platform):
    for changes, code in INVALID:
        assert code_of(platform.post(platform.altered(platform.mint(), changes))) == code, changes
    assert not LAUNCHES
    assert not Context.objects.exists()


def test_invalid_signatures_are_refused(platform):
    form = platform.mint()
    for signing, code in [
        ({"headers": {}}, "key-unknown"),
        ({"headers": {"kid": "made-up"}}, "key-unknown"),
        ({"key": key_pair("second").private}, "token-invalid"),
        ({"key": None, "algorithm": "none"}, "token-invalid"),
        ({"key": "s" * 32, "algorithm": "HS256"}, "token-invalid"),
    ]:
        assert code_of(platform.post(platform.altered(form, {}, **signing))) == code, signing
    assert code_of(platform.post(form | {"id_token": "not.a.token"})) == "token-invalid"
    assert platform.post(form).status_code == 200


def test_clocks_may_differ_by_a_minute_and_no_more(platform):
    now = int(time.time())
    assert platform.launch({"iat": now + 45, "nbf": now + 45})
    assert platform.launch({"exp": now - 30})
    for claim, offset, code in [
        ("iat", 120, "clock-skew"),
        ("nbf", 120, "clock-skew"),
        ("exp", -90, "launch-expired"),
    ]:
        form = platform.altered(platform.mint(), {claim: now + offset})
        assert code_of(platform.post(form)) == code


def test_roles(platform):
    admin = f"{LIS}institution/person#Administrator"
    for roles, role in [
        ([INSTRUCTOR], "teacher"),
        ([LEARNER], "student"),
        (["Instructor"], "teacher"),
        (["Learner"], "student"),
        ([INSTRUCTOR, LEARNER], "teacher"),
        ([f"{LIS}membership/Instructor#TeachingAssistant"], "teacher"),
        ([f"{LIS}membership#ContentDeveloper"], "teacher"),
        ([f"{LIS}membership/Learner#Instructor"], "student"),
        ([LEARNER, f"{LIS}institution/person#Instructor"], "student"),
        ([LEARNER, admin], "student"),
        ([admin], "observer"),
        ([f"{LIS}membership#Mentor", admin], "observer"),
        ([f"{LIS}institution/person#Instructor"], "observer"),
        (["http://example.com/membership#Instructor", f"{INSTRUCTOR}Aide"], "observer"),
        ([""], "observer"),
        ([], "observer"),
    ]:
        assert platform.launch(roles=roles).person.role == role, roles
    viewer = [LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]
    assert platform.launch(roles=viewer).person.is_test
    assert not platform.launch().person.is_test


@pytest.mark.parametrize("role", [INSTRUCTOR, LEARNER])
def test_names_and_email_may_be_withheld(platform, role):
    for changes, name, email in [
        ({"name": ABSENT}, "", "ada@example.com"),
        ({"name": None, "given_name": "Chen", "family_name": "李", "email": ABSENT}, "Chen 李", ""),
        ({"name": ABSENT, "email": None}, "", ""),
    ]:
        person = platform.launch(changes, roles=[role]).person
        assert (person.user_id, person.name, person.email) == ("u1", name, email)
    platform.tool.refresh_from_db()
    assert platform.tool.withholds_names == platform.tool.withholds_email == (role == INSTRUCTOR)


def test_a_link_outside_any_course_is_its_own_course(platform):
    alone = platform.launch({f"{CLAIM}context": ABSENT}).context
    same_id = platform.launch({f"{CLAIM}context": {"id": "r1"}}).context
    assert alone.title == "Practice"
    assert alone != same_id
    form = platform.altered(platform.mint(deep_linking=True), {f"{CLAIM}context": ABSENT})
    assert code_of(platform.post(form)) == "no-course"


def test_further_audiences_and_numeric_ids_are_accepted(platform):
    assert platform.launch({"aud": ["other", "1001"]})
    numbers = {"sub": 7, "aud": 1001, "azp": 1001, f"{CLAIM}context": {"id": 2, "title": None}}
    launch = platform.launch(numbers)
    assert (launch.person.user_id, launch.context.lti_id) == ("7", "2")


def test_a_return_url_must_be_a_web_address(platform):
    settings = {
        "deep_link_return_url": "javascript:void(0)",
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["iframe"],
    }
    form = platform.mint(deep_linking=True)
    form = platform.altered(form, {f"{DEEP_LINKING}deep_linking_settings": settings})
    assert code_of(platform.post(form)) == "message-invalid"
