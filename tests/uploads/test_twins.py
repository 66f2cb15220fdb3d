"""One answer that reaches FOKE by a connector, the API and an upload."""

from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from foke_core.content.question import Question as Content
from foke_lti.courses.bank import save_questions
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Activity
from tests.support.people import Person, new_course

AT = datetime(2026, 3, 2, 9, 30, 40, tzinfo=UTC)
STRONGEST_FIRST = ["lms", "api", "upload"]


class Student:
    def __init__(self):
        self.member = Person(new_course()).member
        self.asked, self.other = self.question("One"), self.question("Two")
        self.quiz = Activity.objects.create(question=self.question("Sums", activities=True))

    def question(self, key, name="", **options):
        content = Content(key=key, name=name or key, type="essay", text=key)
        return save_questions(self.member.course, [content], **options)[key]

    def report(self, source, question, at=AT, origin=None):
        origin = self.quiz if source == "lms" else origin
        at = at.replace(second=0) if source == "upload" else at
        key, title = f"{source} {question.key} {at}", origin.question.name if origin else ""
        result = Result(self.member.id, question, key, 1, at, title, origin_id=origin and origin.id)
        record(source, [result])

    @property
    def counted(self):
        standing = self.member.evidence.filter(superseded=False)
        return sorted(standing.values_list("source", flat=True))


@pytest.fixture
def student(db):
    return Student()


@pytest.mark.parametrize("order", [*permutations(STRONGEST_FIRST, 2), STRONGEST_FIRST[::-1]])
def test_it_counts_once_in_any_order_and_however_often_it_comes(student, order):
    for source in [*order, *order]:
        student.report(source, student.asked)
    assert student.counted == [min(order, key=STRONGEST_FIRST.index)]


@pytest.mark.parametrize("source", ["lms", "upload"])
def test_a_posted_answer_at_another_time_or_to_another_question_counts_too(student, source):
    student.report("api", student.asked, AT + timedelta(minutes=15))
    student.report(source, student.asked)
    student.report("api", student.other)
    assert student.counted == sorted(["api", "api", source])


def test_a_posted_total_is_a_pulled_activity_only_by_both_title_and_minute(student):
    item = student.question("api:sums", "Sums", activities=True)
    described = Activity.objects.create(question=item)
    student.report("api", item, origin=described)
    student.report("lms", student.asked)
    assert student.counted == ["lms"]
    student.report("api", item, AT + timedelta(days=1), origin=described)
    assert student.counted == ["api", "lms"]
