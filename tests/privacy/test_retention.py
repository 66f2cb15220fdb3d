import pytest

from foke_lti.courses.models import Course
from foke_lti.integration.models import Feed
from foke_lti.lms.models import Delivery
from foke_lti.privacy.retention import apply_periods, expire
from foke_lti.site.celery import app
from foke_lti.tutor.models import Exchange
from tests.homework.support import hand_in, homework_in, mark, people, run
from tests.privacy.support import Admin, places_with
from tests.privacy.test_erasure import report
from tests.support.people import Person
from tests.uploads.teacher import Teacher

pytestmark = pytest.mark.django_db


def tick():
    apply_periods()
    run(r"\.(expire|advance_upload)$")


def used_course(word):
    homework = homework_in()
    course, (teacher, stayer, leaver) = homework.link.course, people(homework, 2)
    for student, text in ((stayer, f"{word}-stays"), (leaver, f"{word}-left")):
        hand_in(student, homework, text)
        mark(teacher, homework, student, mark="2", comment=text, release="on")
    stayer.post("tutor", {"question": f"{word}-chat"})
    Teacher(course).upload({"marks.csv": report(f"{word}-file@example.edu")})
    course.members.filter(id=leaver.member.id).update(active=False)
    Course.objects.filter(id=course.id).update(launched_on=leaver.visit.expires_at.date())
    Feed.objects.create(course=course)
    return course


def left_of(word):
    return [part for part in ("chat", "file", "left", "stays") if places_with(f"{word}-{part}")]


def test_each_period_deletes_its_own_data_and_without_one_nothing_goes(days_later):
    course, _ = used_course("ours"), used_course("theirs")
    periods = {"chats": 10, "uploads": 20, "leavers": 30, "courses": 200, "events": 100}
    admin = Admin(course)
    assert "are saved" in admin.send("retention", **periods).text
    assert "deleted 30 days after you leave" in Person(course).read("my-data")
    expected = ["chat", "file", "left", "stays"]
    for day in (0, 9, 11, 21, 31, 199, 203):
        days_later(day)
        tick()
        assert left_of("ours") == expected[sum(day > n for n in (10, 20, 30, 200)) :], day
    assert left_of("theirs") == expected
    assert not course.members.exists()
    assert not Delivery.objects.filter(column__context=course.context).exists()
    assert course.links.get().homework
    assert not Feed.objects.get(course=course).is_on
    assert {event.kind for event in admin.institution.events.all()} == {"expiry"}
    app.loader.import_default_modules()
    assert any(name.endswith("apply_periods") for name in app.conf.beat_schedule)


def test_a_period_that_would_delete_at_once_is_saved_only_as_it_was_shown(days_later):
    course = used_course("ours")
    days_later(50)
    admin = Admin(course)
    assert admin.send("retention", chats=0).status_code == 422
    shown = admin.send("retention", chats=40)
    assert shown.context["doomed"] == [("Questions to tutors", 1)]
    assert "Not saved" in admin.send("retention", chats=7, confirmed=shown.context["chosen"]).text
    tick()
    assert Exchange.objects.exists()
    admin.send("retention", chats=40, confirmed=shown.context["chosen"])
    expire.run(admin.institution.pk)
    assert not Exchange.objects.exists()


def test_someone_who_comes_back_starts_their_period_again(days_later):
    course = used_course("ours")
    Admin(course).send("retention", leavers=30)
    leaver = course.members.get(active=False)
    for day, active in ((0, False), (20, True), (25, False), (50, False)):
        days_later(day)
        course.members.filter(id=leaver.id).update(active=active)
        tick()
    assert "left" in left_of("ours")
