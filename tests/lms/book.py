"""A graded link in the sandbox, seen from both sides."""

from django.utils import timezone

from foke_lti.jobs.models import OwedJob
from foke_lti.lms import outbox
from foke_lti.lms.models import Column, Delivery, Registration
from foke_lti.sandbox import api
from tests.lms.urls import LAUNCHES


def launched(school, enrolment, activity=None):
    page = school.launch(enrolment, activity).page
    assert page.ok, page.text
    return LAUNCHES.pop()


class Book:
    def __init__(self, school, work):
        self.school, self.work = school, work
        self.activity = self.add_link()
        self.context = launched(school, school.teacher, self.activity).context
        self.column = outbox.column_for(self.context, "essay", "Essay", 20)

    def add_link(self, key="essay"):
        return api.add_activity(self.school.course, "Essay", maximum=10, resource_id=key)

    def students(self, count):
        return [api.enrol(self.school.course, f"Student {n}") for n in range(count)]

    def post(self, score, comment="", student=None, *, submitted_at=None, **options):
        user_id = (student or self.school.student).person.lti_id
        outbox.post(
            self.column, user_id, score=score, comment=comment, submitted_at=submitted_at, **options
        )

    def send(self, *args, **options):
        self.post(*args, **options)
        self.work()

    def later(self):
        """Lets every wait pass, and works."""
        now = timezone.now()
        Delivery.objects.update(due_at=now)
        Column.objects.exclude(check_at=None).update(check_at=now)
        Registration.objects.update(paused_until=now)
        OwedJob.objects.update(due_at=now)
        self.work()

    def read_back(self):
        outbox.read_back(self.column)
        self.work()

    def faults(self, *kinds, **shares):
        api.set_faults(self.school.site, api.Faults(kinds=kinds, **shares) if shares else None)

    def grade(self, student=None):
        return api.grade_of(self.activity, student or self.school.student)

    def shows(self, student=None):
        grade = self.grade(student)
        return grade and (grade.score, grade.comments)

    def calls(self, kind="score"):
        return api.call_counts(self.school.site)[kind]

    @property
    def summary(self):
        return outbox.summary(self.column)

    @property
    def reason(self):
        ((sentence, _),) = self.summary.reasons
        return sentence
