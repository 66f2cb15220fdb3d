import pytest

from foke_lti.sandbox import api
from foke_lti.sandbox.vocabulary import AGS_CLAIM, LIS, LTI
from tests.support.sandbox import School, invitation_url

GRADED = {
    "type": "ltiResourceLink",
    "title": "Essay",
    "custom": {"from": "$Context.id.history", "odd": "$Not.known"},
    "lineItem": {"scoreMaximum": 20, "resourceId": "essay", "submissionReview": {}},
}


def add(school, probe, *items, **options):
    probe.items = list(items)
    return school.deep_link(lambda visitor: None, **options)


def test_foke_registers_by_invitation(lms_site, foke_url):
    tool = api.register_tool(lms_site, invitation_url())
    assert tool.login_url.startswith(foke_url)


def test_a_linked_activity_launches_and_survives_a_course_copy(school, probe):
    [essay] = add(school, probe, GRADED)
    school.launch(school.student, essay)
    first = probe.claims
    assert (first["sub"], first["name"]) == (school.student.person.lti_id, "Student One")
    assert f"{LIS}membership#Learner" in first[f"{LTI}roles"]
    assert first[f"{LTI}custom"]["odd"] == "$Not.known"
    api.edit_grade(essay, school.student, 5)

    copy = api.copy_course(school.course)
    second = api.copy_course(copy)
    school.launch(second.enrolments.get(), second.activities.get())
    assert probe.claims[f"{LTI}custom"]["from"] == f"{copy.lti_id},{school.course.lti_id}"
    assert probe.claims[f"{LTI}resource_link"]["id"] != first[f"{LTI}resource_link"]["id"]
    assert probe.claims[AGS_CLAIM]["lineitem"] != first[AGS_CLAIM]["lineitem"]
    assert probe.call("GET", probe.claims[AGS_CLAIM]["lineitem"]).json()["resourceId"] == "essay"
    assert api.gradebook(second) == {}


def test_a_launch_that_the_tool_gets_wrong_yields_no_token(school, probe, dialect):
    visitor = school.launch(school.teacher)
    assert probe.claims["nonce"] == "n"
    again = visitor.get(probe.auth_url)
    if dialect == "moodle":
        assert "Invalid request" in again.text
    else:
        assert (probe.posted["error"], probe.posted["state"]) == ("launch_no_longer_valid", "s")

    probe.login_changes = {"login_hint": school.student.person.lti_id}
    school.launch(school.teacher)
    assert (probe.posted["error"], probe.claims) == ("login_required", None)
    probe.login_changes = {"redirect_uri": f"{probe.url}/launch?extra=1"}
    assert "Invalid request" in school.launch(school.teacher).page.text


def test_a_wrong_deep_linking_response_adds_nothing(school, probe):
    for change in [{"aud": "other"}, {"iss": "other"}, {"exp": 1}, {f"{LTI}deployment_id": "x"}]:
        probe.response_changes = change
        with pytest.raises(api.Problem, match="tool's answer"):
            add(school, probe, GRADED)
    assert not school.course.activities.exists()


def test_only_canvas_adds_activities_unpublished(school, probe, dialect):
    [essay] = add(school, probe, GRADED, publish=False)
    assert school.launch(school.student, essay).page.ok == (dialect == "moodle")


def test_the_gradebook_opens_a_students_work(school, probe, dialect, visitor):
    [essay] = add(school, probe, GRADED)
    school.launch(school.student, essay)
    work = {"submission_type": "basic_lti_launch", "submission_data": f"{probe.url}/launch?w=1"}
    extension = {"https://canvas.instructure.com/lti/submission": work}
    probe.post_score(probe.claims[AGS_CLAIM]["lineitem"], school.student, scoreGiven=1, **extension)
    visitor.review(school.teacher, api.grade_of(essay, school.student))
    assert probe.claims["sub"] == school.teacher.person.lti_id
    if dialect == "moodle":
        assert probe.claims[f"{LTI}message_type"] == "LtiSubmissionReviewRequest"
        assert probe.claims[f"{LTI}for_user"] == {"user_id": school.student.person.lti_id}
    else:
        assert probe.claims[f"{LTI}target_link_uri"] == work["submission_data"]


def test_the_sites_privacy_setting_withholds_names(school, probe):
    api.change(school.site, privacy="anonymous")
    school.launch(school.teacher)
    assert "Teacher One" not in str(probe.claims)
    assert "sandbox.example" not in str(probe.claims)


@pytest.mark.parametrize("dialect", ["canvas"])
def test_two_canvas_sites_share_issuer_and_client_id_but_no_token(school, probe, column_url):
    first = probe.claims
    assert probe.call("GET", column_url).ok
    other = School.around(api.create_site("canvas"), f"{probe.url}/register")
    other.launch(other.teacher)
    assert (probe.claims["iss"], probe.claims["aud"]) == (first["iss"], first["aud"])
    assert probe.call("GET", probe.claims[AGS_CLAIM]["lineitems"]).status_code == 401
