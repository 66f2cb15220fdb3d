import csv
import io

import pytest

from foke_lti.jobs.models import OwedJob
from foke_lti.learning.summaries import catch_up
from tests.mastery.school import School
from tests.support.jobs import run_owed
from tests.support.people import Person


def table_of(response):
    assert response["Content-Type"].startswith("text/csv")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


class Room(School):
    """Four concepts of four questions each, with a teacher."""

    def __init__(self):
        super().__init__(4, 4)
        self.teacher = Person(self.course, "teacher", name="Teacher One")

    def student(self, name, *scores, concept=0, wrong="No", days_ago=0):
        person = Person(self.course, name=name)
        self.answers(person, *scores, concept=concept, wrong=wrong, days_ago=days_ago)
        return person

    def answers(self, person, *scores, concept, wrong="No", days_ago=0):
        for n, score in enumerate(scores):
            given = "Yes" if score else wrong
            self.report(person.member, 4 * concept + n, score, given=given, days_ago=days_ago)

    def settle(self):
        for name in ("trace_member", "summarise_class"):
            run_owed(f"{name}$")
            catch_up(self.course)
        assert not list(OwedJob.objects.exclude(error="").values_list("name", "error"))

    def group(self, name, *people):
        group = self.course.groups.create(name=name)
        group.members.set([person.member for person in people])
        return group


@pytest.fixture
def room(db):
    return Room()
