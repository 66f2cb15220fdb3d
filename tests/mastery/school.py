"""A course with a map and tags made by hand, so that no encoder is needed."""

from datetime import timedelta

from django.utils import timezone

from foke_core.formats.reading import read_file
from foke_lti.courses import bank
from foke_lti.courses.models import Tag
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence
from tests.support.people import new_course


class School:
    def __init__(self, concepts=2, questions=3):
        self.course, self.now = new_course(), timezone.now()
        self.concepts = [
            self.course.concepts.create(key=f"c{n}", name=f"Concept {n}", position=n)
            for n in range(concepts)
        ]
        gift = "\n\n".join(f"Is it {n}? {{=Yes ~No ~Maybe}}" for n in range(concepts * questions))
        bank.save_questions(self.course, read_file("bank.gift", gift.encode()).questions)
        self.course.questions.update(is_open=True, confirmed=True)
        self.questions = list(self.course.questions.order_by("id"))
        Tag.objects.bulk_create(
            Tag(question=question, concept=self.concepts[n // questions], source="teacher")
            for n, question in enumerate(self.questions)
        )
        OwedJob.objects.all().delete()

    def students(self, count):
        return [self.course.members.create(user_id=f"s{n}", role="student") for n in range(count)]

    def result(self, member, question, score, *, days_ago=0, key=None, **facts):
        at = self.now - timedelta(days=days_ago)
        return Result(
            member.id, self.questions[question], key or f"q{question}", score, at, **facts
        )

    def report(self, *arguments, **facts):
        record(Evidence.Source.API, [self.result(*arguments, **facts)])
