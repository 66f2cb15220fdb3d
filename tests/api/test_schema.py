import lxml.html
import pytest
import schemathesis
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from foke_lti.api.models import Scope
from foke_lti.api.tokens import issue
from foke_lti.learning.tracing import trace_member
from foke_lti.site.admin.access import sign_in_url
from tests.api.conftest import School
from tests.site.test_accessibility import RULES
from tests.support.browser import PHONE, tab

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 10


def test_the_schema_is_valid_and_public_and_the_page_has_all_of_it(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    schema, page = client.get("/api/v1/schema").json(), client.get("/api/v1/docs").text
    for methods in schema["paths"].values():
        for operation in methods.values():
            assert operation["security"] == [{"token": []}]
            assert f'id="{operation["operationId"]}"' in page
    names = {code.text.split(".")[-1] for code in lxml.html.fromstring(page).xpath("//th/code")}
    for shape in schema["components"]["schemas"].values():
        assert shape.get("properties", {}).keys() <= names
    assert "/api/v1/docs" in client.post("/api/v1/courses/").json()["detail"]


@pytest.fixture
def application():
    """As Django's test client does, keep the test's connection open between requests."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(school, application):
    member = school.students[0].member
    trace_member.run(member.id)
    token = issue(school.institution, "Fuzz", Scope.values, per_minute=60_000)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", application)
    real = {"course": school.course.id, "student": member.user_id}
    operations = [found.ok() for found in schema.get_all_operations()]
    answered = set()

    def call(case):
        response = case.call_and_validate(
            headers={"Authorization": f"Bearer {token}"}, checks=CHECKS
        )
        if response.status_code == 200:
            answered.add(case.operation.label)
        return response

    def fuzz(operation, mode):
        @seed(1)
        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(operation.as_strategy(generation_mode=mode))
        def run(case):
            # A made-up course is refused before anything else is looked at.
            if call(case).status_code == 404:
                for name in case.path_parameters.keys() & real.keys():
                    case.path_parameters[name] = real[name]
                    call(case)

        run()

    for operation in operations:
        for mode in GenerationMode:
            fuzz(operation, mode)
    assert answered == {operation.label for operation in operations}


@pytest.mark.accessibility
def test_the_pages_pass_axe_under_the_policy_and_load_nothing_from_elsewhere(browser, foke_url):
    school, fetched = School(), []
    school.client(*Scope.values, course=school.course)
    with tab(browser, PHONE) as page:
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(sign_in_url(school.institution))
        page.get_by_role("button").click()
        for address in ("/admin/tokens", "/api/v1/docs"):
            assert page.goto(foke_url + address).ok
            assert not (found := Axe().run(page, options=RULES)).violations_count, (
                found.generate_report()
            )
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert all(url.startswith(foke_url) for url in fetched)
