import pytest

from foke_lti.sandbox import api
from foke_lti.sandbox.vocabulary import AGS_CLAIM
from tests.sandbox.probe import Probe
from tests.support.sandbox import School


@pytest.fixture
def probe():
    with Probe() as server:
        yield server
        server.shutdown()


@pytest.fixture
def school(lms_site, probe):
    return School.around(lms_site, f"{probe.url}/register")


@pytest.fixture
def homework(school):
    return api.add_activity(school.course, "Homework", maximum=20)


@pytest.fixture
def column_url(school, probe, homework):
    """The homework's line item, as a student's launch names it."""
    school.launch(school.student, homework)
    return probe.claims[AGS_CLAIM]["lineitem"]
