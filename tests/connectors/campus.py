"""A sandbox school whose admin and teacher use the connector's pages. The benchmark uses it too."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from foke_lti.courses.models import Course
from foke_lti.integration.connectors.deriving import derive_outdated
from foke_lti.integration.connectors.sync import sync_course, sync_due_courses
from foke_lti.integration.models import Feed
from foke_lti.jobs.lease import startable
from foke_lti.learning.models import Evidence
from foke_lti.sandbox import api
from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.native import acts
from foke_lti.sandbox.native.pages import connector_details
from foke_lti.sandbox.visitor import find, visible_text
from foke_lti.site.admin.access import sign_in_url

SUMS = {"What is 1 + 1?": ["2", "3"], "What is 2 + 2?": ["4", "5"]}


class Campus:
    def __init__(self, school):
        self.school, self.site, self.student = school, school.site, school.student
        self.teacher = school.launch(school.teacher)
        self.root = self.teacher.page.url.removesuffix("overview/")
        self.course = Course.objects.latest("id")
        self.registration = self.course.context.registration
        self.admin = api.Visitor()
        self.admin.get(sign_in_url(self.registration.institution))
        self.admin.submit()

    @property
    def admin_url(self):
        return settings.FOKE_URL + reverse("admin-connector", args=[self.registration.uuid])

    def connect(self, **changes):
        """Fill in the admin's form from the sandbox's own page, and return the test's result."""
        *canvas, secret = connector_details(self.site).values()
        fields = {"secret": secret, **dict(zip(["address", "client_id"], canvas, strict=False))}
        if canvas:
            fields["event_keys_url"] = endpoint_url(self.site, "jwks")
        self.admin.get(self.admin_url)
        page = self.admin.submit("//form[.//*[@name='secret']]", fields | changes)
        if "Authorise FOKE" in page.text and "oauth2" in page.url:
            page = self.admin.submit()
        return visible_text(page)

    def test_connection(self):
        self.admin.get(self.admin_url)
        page = self.admin.submit("//form[.//*[@value='test']]", {"action": "test"})
        return " ".join(find(page, "//p[contains(@class, 'notice')]/text()"))

    def allow(self, **settings):
        api.change(acts.access_of(self.site), **settings)

    def page(self, path="uploads/sync"):
        return visible_text(self.teacher.get(self.root + path))

    def press(self, action):
        self.page()
        self.teacher.submit(f"//form[.//button[@value='{action}']]", {"action": action})
        self.run()

    def run(self):
        """Only the connector's own jobs: tags and tracing are the story's."""
        for job in (sync_course, derive_outdated):
            while startable(job.owed(self.course.id)).exists():
                job.run(self.course.id)
            assert not list(job.owed(self.course.id).exclude(error="").values_list("error"))

    def sync(self):
        """What the schedule does once the interval has passed. Returns the number of calls."""
        before = self.site.calls.count()
        Feed.objects.update(tried_at=timezone.now() - timedelta(minutes=11))
        sync_due_courses()
        self.run()
        return self.site.calls.count() - before

    def quiz(self, title="Sums", questions=SUMS):
        return acts.add_quiz(self.school.course, title, questions)

    def add(self, kind, title, **fields):
        return acts.add_item(self.school.course, kind, title, **fields)

    @property
    def feed(self):
        return Feed.objects.get(course=self.course)

    @property
    def evidence(self):
        return Evidence.objects.filter(member__course=self.course, superseded=False)

    @property
    def marks(self):
        """What counts, in order of time."""
        shown = self.evidence.filter(hidden=False).order_by("answered_at", "key")
        return list(shown.values_list("question__name", "score"))
