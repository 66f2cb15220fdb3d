"""Fixtures that serve FOKE and the sandbox LMS over real HTTP.

    def test_launch(school):                  # runs once for each dialect
        page = school.launch(school.student).page

To fix the dialect: `@pytest.mark.parametrize("dialect", ["canvas"])`.
`foke_lti.sandbox.api` arranges everything else.
"""

import io
import os
from dataclasses import dataclass

import pytest
from django.core.management import call_command

from foke_lti.sandbox import api
from foke_lti.sandbox.models import Course, Enrolment, Site, Tool

os.environ["DJANGO_LIVE_TEST_SERVER_ADDRESS"] = "127.0.0.1"


@dataclass
class School:
    """A site with a registered tool, and a course with a teacher and a student."""

    site: Site
    tool: Tool
    course: Course
    teacher: Enrolment
    student: Enrolment

    @classmethod
    def around(cls, site, invitation_url):
        tool = api.register_tool(site, invitation_url)
        course = api.add_course(site)
        teacher = api.enrol(course, "Teacher One", "teacher")
        return cls(site, tool, course, teacher, api.enrol(course, "Student One"))

    def launch(self, enrolment, activity=None):
        """A new visitor, whose `page` is where the launch ended."""
        visitor = api.Visitor()
        visitor.launch(enrolment, activity)
        return visitor

    def deep_link(self, choose, *, publish=True):
        """Returns the new activities. `choose(visitor)` goes from the picker to the JWT form."""
        visitor = api.Visitor()
        visitor.start_deep_linking(self.teacher)
        choose(visitor)
        return visitor.finish_deep_linking(publish=publish)


def invitation_url():
    """What `foke invite` prints."""
    output = io.StringIO()
    call_command("invite", stdout=output)
    return output.getvalue().split()[-1]


@pytest.fixture
def foke_url(live_server, settings):
    """FOKE's address on a threaded server. The sandbox is the same port at localhost."""
    settings.FOKE_URL = live_server.url
    settings.CSRF_TRUSTED_ORIGINS = [live_server.url]
    return live_server.url


@pytest.fixture(params=["moodle", "canvas"])
def dialect(request):
    return request.param


@pytest.fixture
def lms_site(foke_url, dialect):
    """An empty sandbox site, with no tool yet."""
    return api.create_site(dialect)


@pytest.fixture
def school(lms_site):
    """A sandbox site where FOKE is registered by invitation."""
    return School.around(lms_site, invitation_url())


@pytest.fixture
def visitor(foke_url):
    return api.Visitor()
