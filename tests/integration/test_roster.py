from datetime import timedelta

import pytest
from django.utils import timezone

from foke_lti.courses.models import Course
from foke_lti.integration.members import sync_roster
from foke_lti.integration.tasks import sync_rosters
from foke_lti.sandbox import api
from tests.integration.classroom import Tab, work


def test_every_page_is_read_and_staff_stay_staff(room, dialect, monkeypatch):
    for number in range(55):
        room.enrol(f"Student {number}")
    assistant = room.enrol("Assistant", "assistant")
    Tab(assistant)
    if dialect == "canvas":
        room.enrol("Parent", "observer")
    before = api.call_counts(room.school.site)["roster"]
    assert "Student 54" in room.sync()
    assert api.call_counts(room.school.site)["roster"] - before == (2 if dialect == "canvas" else 1)
    assert room.course.students().count() == 56
    # Moodle's roster has just called them a learner.
    assert room.member(assistant).role == "teacher"

    api.set_faults(room.school.site, api.Faults(throttle=1, kinds=("roster",)))
    monkeypatch.setattr("foke_lti.lms.service.PAGE_WAITS", ())
    room.tab.press("Update from the course")
    sync_roster.run(room.course.id)
    assert "slow down" in room.tab.open("roster")
    assert room.course.students().count() == 56


@pytest.mark.parametrize(("dialect", "found_by"), [("moodle", "roster"), ("canvas", "launch")])
def test_a_leaver_keeps_their_work_and_gets_its_mark_on_return(room, found_by):
    essay = room.pick(room.essay.key)["Essay"]
    tab = room.hand_in(room.student, essay)
    api.change(room.student, suspended=True)
    Course.objects.update(roster_tried_at=timezone.now() - timedelta(days=1))
    sync_rosters()
    work()
    assert "Student One Not enrolled" in room.tab.open("roster")
    assert tab.get(tab.page.url).status_code == 403
    room.release(room.student, 7)
    assert not api.gradebook(room.school.course)

    api.change(room.student, suspended=False)
    if found_by == "roster":
        room.sync()
    else:
        Tab(room.student)
    work()
    assert api.grade_of(essay, room.student).score == 7
