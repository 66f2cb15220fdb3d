"""Dynamic Registration, and the launches and rosters that follow it."""

import pytest
from django.utils import timezone

from foke_lti.lms import roster
from foke_lti.lms.models import Registration, Ticket
from foke_lti.sandbox import api
from tests.lms.book import launched
from tests.lms.urls import LAUNCHES
from tests.support.sandbox import School, invitation_url


def test_an_invitation_outlasts_failures_and_works_once(lms_site, visitor, dialect):
    invitation = invitation_url()
    assert "Paste this page" in visitor.get(invitation).text
    good = api.registration_url(lms_site, invitation)
    for bad in [f"{good}x", good.replace("configuration=http", "configuration=ftp")]:
        assert "registration-failed" in visitor.get(bad).text
    assert not Registration.objects.exists()

    page = visitor.get(good)
    assert {"moodle": "activity chooser", "canvas": "By Client ID"}[dialect] in page.text
    registration, tool = Registration.objects.get(), lms_site.tools.get()
    assert (registration.product, registration.client_id) == (dialect, tool.client_id)
    assert tool.sees_names
    assert tool.sees_email
    assert "link-spent" in visitor.get(api.registration_url(lms_site, invitation)).text


@pytest.mark.parametrize("dialect", ["moodle"])
def test_only_the_invited_can_register(lms_site, visitor):
    invitation = invitation_url()
    assert visitor.get(api.registration_url(lms_site, f"{invitation}x")).status_code == 403
    Ticket.objects.update(expires_at=timezone.now())
    assert visitor.get(api.registration_url(lms_site, invitation)).status_code == 403
    assert not lms_site.tools.exists()


@pytest.mark.parametrize("dialect", ["canvas"])
def test_a_second_canvas_with_the_same_ids_replaces_nothing(school):
    other = School.around(api.create_site("canvas"), invitation_url())
    assert Registration.objects.values("issuer", "client_id").distinct().count() == 1
    api.enrol(other.course, "Only Here")
    sizes = [len(roster.fetch(launched(s, s.teacher).context)) for s in (school, other)]
    assert sizes == [2, 3]


def test_the_roster(school, dialect):
    for number in range(55):
        api.enrol(school.course, f"Student {number}")
    launch = launched(school, school.teacher)
    people = {person.name: person for person in roster.fetch(launch.context)}
    assert len(people) == 57
    assert (people["Teacher One"].role, people["Student One"].role) == ("teacher", "student")
    assert people["Teacher One"].user_id == launch.person.user_id
    assert ("canvas_user_id" in people["Student One"].custom) == (dialect == "canvas")
    api.change(school.site, privacy="anonymous")
    assert {(each.name, each.email) for each in roster.fetch(launch.context)} == {("", "")}


def test_the_gradebook_leads_to_a_student_s_work(book, school, visitor, dialect):
    review_url = book.context.registration.url("launch") + "?work=7"
    api.change(book.activity.columns.get(), review={})
    book.send(0.5, submitted_at=timezone.now(), review_url=review_url)
    visitor.review(school.teacher, book.grade())
    launch = LAUNCHES.pop()
    if dialect == "moodle":
        assert (launch.kind, launch.for_user) == ("review", school.student.person.lti_id)
    else:
        assert (launch.kind, launch.target_url) == ("link", review_url)
