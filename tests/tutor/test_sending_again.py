from foke_lti.tutor.conversations import discuss
from foke_lti.tutor.models import Exchange
from tests.support.people import Person, new_course


def test_a_question_that_is_sent_twice_counts_once_but_may_be_asked_again(db):
    student = Person(new_course())
    page = student.get("tutor")
    for asked in (1, 2):
        student.submit(page, question="Why?")
        page = student.submit(page, question="Why?")
        assert Exchange.objects.count() == asked
    for _ in range(2):
        discuss(student.visit, "work", "Title", "Feedback.", "Why?")
    assert Exchange.objects.count() == 3
