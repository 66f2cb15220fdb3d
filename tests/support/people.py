"""Members of a course who use its pages over HTTP, as they would after a launch."""

import uuid
from urllib.parse import urljoin

import lxml.html
import pytest
from django.test import Client

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.courses.access import SECRET_HEADER, start_visit
from foke_lti.courses.models import Course, Role
from foke_lti.lms.models import Institution, Registration
from tests.support import course as small


def new_course():
    institution = Institution.objects.create(name=uuid.uuid4().hex)
    context = Registration.objects.create(institution=institution).contexts.create(lti_id="1")
    return Course.objects.create(context=context)


def text_of(page):
    return " ".join(page.text_content().split())


class Person:
    def __init__(self, course, role=Role.STUDENT, member=None, **fields):
        self.course = course
        self.member = member or course.members.create(user_id=uuid.uuid4().hex, role=role, **fields)
        self.visit = start_visit(self.member, role)
        self.client = Client(headers={SECRET_HEADER: self.visit.secret, "Host": "127.0.0.1"})

    def status(self, name, *arguments):
        return self.client.get(self.visit.url(name, *arguments)).status_code

    def get(self, name, *arguments):
        return self.open(self.visit.url(name, *arguments))

    def open(self, address):
        return self._page(self.client.get(address, follow=True))

    def read(self, name, *arguments):
        return text_of(self.get(name, *arguments))

    def post(self, name, data, *arguments):
        return self.client.post(self.visit.url(name, *arguments), data)

    def submit(self, page, **fields):
        """Sends the page's last form, with `fields` in place of its values. Returns the next."""
        form = page.forms[-1]
        data = dict(form.form_values()) | fields
        return self._page(self.client.post(urljoin(page.base_url, form.action), data, follow=True))

    def answer(self, page, choice):
        """Answers a choice question with the option that matches a pattern."""
        (label,) = [each for each in page.xpath("//label") if choice.search(text_of(each))]
        return self.submit(page, **{label[0].name: label[0].get("value")})

    def _page(self, response):
        return lxml.html.fromstring(response.text, base_url=response.request["PATH_INFO"])


@pytest.fixture
def small_course(db, work):
    """The small course, mapped and tagged by the real encoder, and open to students."""
    return with_small_material(new_course(), work)


def with_small_material(course, work):
    found = [read_file(path.name, path.read_bytes()) for path in small.FILES]
    material.save_lessons(course, [document for each in found for document in each.documents])
    bank.save_questions(course, [question for each in found for question in each.questions])
    material.open_lessons(course, course.lessons.all(), is_open=True)
    bank.open_questions(course, course.questions.all(), is_open=True)
    work()
    return course
