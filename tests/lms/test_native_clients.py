"""Answers of the LMSs' own APIs that the sandbox does not give."""

import pytest

from foke_lti.lms.canvas.client import Client as Canvas
from foke_lti.lms.errors import Unavailable
from foke_lti.lms.moodle.client import Client as Moodle
from tests.lms.independent import serving


@pytest.mark.parametrize("code", ["sitemaintenance", "dbconnectionfailed"])
def test_moodle_answers_200_to_a_fault_that_passes(code):
    answer = 200, {}, {"exception": "moodle_exception", "errorcode": code}
    routes = {"/webservice/rest/server.php": lambda _: answer}
    with serving(routes) as server, pytest.raises(Unavailable):
        Moodle(server.url, "token").call("core_course_get_contents", dict)


def test_a_download_renews_the_token_that_another_worker_has_ended():
    def file(request):
        alive = request.headers["Authorization"] == "Bearer new"
        return (200, {}, "essay") if alive else (401, {"WWW-Authenticate": "Bearer"}, {})

    with serving({"/file": file}) as server:
        client = Canvas(server.url, "1", lambda refused: "new" if refused else "old")
        assert client.download(f"{server.url}/file") == b'"essay"'
