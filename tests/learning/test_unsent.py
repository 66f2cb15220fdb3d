"""What a student has put into a form and not yet sent."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from foke_lti.courses.access import start_visit
from foke_lti.courses.models import Unsent
from foke_lti.courses.tasks import forget_visits
from foke_lti.courses.views.unsent import FORMS_KEPT, LONGEST
from foke_lti.homework.handing_in import hand_in
from foke_lti.learning.models import Profile
from tests.homework.support import homework_in, mark, people
from tests.learning.test_in_a_frame import enter
from tests.support.people import Person, new_course
from tests.support.services import wait_for

__all__ = ["enter"]


@pytest.mark.django_db
def test_the_server_keeps_a_few_for_a_week_and_shows_them_to_nobody_else():
    student = Person(new_course())

    def kept(person=student):
        return person.client.get(person.visit.url("unsent")).json()

    for number in range(FORMS_KEPT + 1):
        student.post("unsent", {"name": number, "draft": "typed"})
    student.post("unsent", {"name": 1, "draft": ""})
    for bad in ("x" * (LONGEST + 1), "\0"):
        assert student.post("unsent", {"name": 2, "draft": bad}).status_code == 400
    assert kept() == {str(number): "typed" for number in range(2, FORMS_KEPT + 1)}
    assert kept(Person(student.course)) == {}

    Unsent.objects.exclude(name="2").update(at=timezone.now() - timedelta(days=8))
    forget_visits()
    assert kept() == {"2": "typed"}


def test_what_never_reached_the_server_waits_in_the_browser_for_its_owner_alone(enter):
    student = Person(new_course())
    page = enter(student, "profile")
    interests, exam = page.get_by_label("interested in"), page.get_by_label("Prepare for an exam")
    student.post("sign-out", {})
    exam.check()
    interests.fill("Bassoons")
    expect(page.get_by_role("alert")).to_contain_text("will be there", timeout=30_000)
    stored = page.evaluate("Object.values(localStorage)")
    assert (len(stored), "Bassoons" in stored[0], Unsent.objects.count()) == (1, False, 0)

    enter(Person(student.course), "profile").evaluate("drafts.loaded")
    expect(interests).to_be_empty()

    student.visit = start_visit(student.member, "student")
    enter(student, "profile")
    expect(interests).to_have_value("Bassoons")
    expect(exam).to_be_checked()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Your profile is saved").wait_for()
    assert Profile.objects.get().interests == "Bassoons"
    wait_for(lambda: not page.evaluate("localStorage.length") and not Unsent.objects.exists())


def test_an_appeal_comes_back_unfolded_and_can_be_discarded(enter):
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(homework, student.member, "Around.")
    mark(teacher, homework, student, mark="3", release="on")
    page = enter(student, "my-homework", homework.pk)
    page.get_by_text("Appeal this mark").click()
    reason = page.get_by_label("What should your teacher look at again")
    reason.fill("The second line")
    wait_for(Unsent.objects.exists)

    enter(student, "path").get_by_role("link", name=homework.link.title).click()
    expect(reason).to_be_visible()
    expect(reason).to_have_value("The second line")
    page.get_by_role("link", name="Next step").click()
    page.get_by_role("button", name="Discard it").click()
    wait_for(lambda: not Unsent.objects.exists())
