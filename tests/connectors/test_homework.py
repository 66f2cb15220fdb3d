"""An LMS's own assignment, marked in FOKE. All of it goes over HTTP, in both dialects."""

from datetime import timedelta

import pytest
from django.utils import timezone

from foke_lti.homework import feedback
from foke_lti.homework.models import Homework, Return
from foke_lti.integration.connectors.pulling import sync_homework
from foke_lti.integration.offers import offers_for
from foke_lti.learning.evidence import Result, record
from foke_lti.lms.canvas.client import WRITE_SCOPE
from foke_lti.lms.models import Column
from foke_lti.sandbox import api
from foke_lti.sandbox.faults import Faults
from foke_lti.sandbox.native import acts
from tests.homework.support import run
from tests.integration.classroom import Tab


class Pulled:
    def __init__(self, campus, kind="essay", *, returns=True, **fields):
        self.campus, self.student = campus, campus.student
        campus.connect(writes="on")
        self.item = campus.add("assignment", "Fields", text="<p>Why?</p>", maximum=20, **fields)
        acts.hand_in(self.item, self.student, "<p>Area &amp; grass.</p>")
        campus.sync()
        self.tab = Tab(campus.school.teacher)
        self.tab.open("pull-homework")
        self.tab.press("Mark it here", {"kind": kind})
        self.work()
        if returns:
            self.press("Send marks to")

    @property
    def homework(self):
        return Homework.objects.get()

    def work(self):
        run(r"\.(sync_homework|pass_on_all)$")

    def sync(self):
        self.campus.sync()
        self.work()

    def page(self):
        return self.tab.open("homework", self.homework.pk)

    def press(self, label):
        self.page()
        self.tab.press(label)
        self.work()

    def release(self, mark, *, then_work=True):
        self.tab.open("submission", self.homework.pk, self.campus.course.students().get().id)
        self.tab.press("Release", {"mark": mark, "comment": f"{mark} < 20"})
        if then_work:
            self.work()

    @property
    def in_lms(self):
        return self.item.standings.get()

    def students_page(self):
        return Tab(self.student).open("my-homework", self.homework.pk)


def test_a_mark_goes_back_once_counts_once_and_never_over_a_teachers(campus):
    pulled = Pulled(campus)
    assert (pulled.homework.points, pulled.homework.submissions.get().text) == (20, "Area & grass.")
    assert not any(offer.homework for offer in offers_for(campus.course))
    pulled.release(15)
    pulled.sync()
    assert (pulled.in_lms.score, len(pulled.in_lms.comments)) == (15, 1)
    assert "In the gradebook" in pulled.page()
    assert campus.marks == [("Fields", 0.75)]
    assert not Column.objects.exists()
    uploaded = campus.evidence.get()
    twin = Result(uploaded.member_id, uploaded.question, "u", 0.75, timezone.now(), "Fields")
    assert record("upload", [twin]) == {"unchanged": 1}

    acts.grade(pulled.item, pulled.student, 10)
    pulled.release(18)
    assert pulled.in_lms.score == 10
    assert "Changed in the gradebook" in pulled.page()
    pulled.sync()
    assert campus.marks == [("Fields", 0.5)]
    assert "10 / 20" in pulled.students_page()

    pulled.release(18)  # from the page that says what it replaces
    pulled.sync()
    assert (pulled.in_lms.score, campus.marks) == (18, [("Fields", 0.9)])

    api.change(pulled.item, published=False)
    pulled.sync()
    assert campus.marks == []
    assert "This is not here" in pulled.students_page()


def test_a_hidden_mark_in_the_lms_is_neither_overwritten_nor_shown(campus):
    pulled = Pulled(campus)
    acts.grade(pulled.item, pulled.student, 7)
    acts.hide_grades(pulled.item)
    pulled.release(15)
    pulled.sync()
    assert pulled.in_lms.score == 7
    assert "15 / 20" in pulled.students_page()


def test_kept_as_feedback_it_writes_nothing_and_takes_files_rubric_and_lateness(campus):
    rubric, due_at = {"Ideas": {"Good": 4, "Poor": 0}}, timezone.now() - timedelta(days=1)
    pulled = Pulled(campus, returns=False, rubric=rubric, due_at=due_at)
    assert pulled.homework.out_of == {"Ideas": 4}
    acts.hand_in(pulled.item, pulled.student, file_name="two.txt", file=b"Second go.")
    acts.grade(pulled.item, pulled.student, 12)
    pulled.sync()
    work = pulled.homework.submissions.get(current=True)
    feedback._read_files(work)
    assert work.text == "Second go."
    assert "Student One Late" in pulled.page()
    assert campus.marks == [("Fields", 0.6)]
    pulled.release(3)
    assert campus.marks == [("Fields", 0.75)]
    assert (pulled.in_lms.score, pulled.in_lms.comments) == (12, [])
    assert "The grade that counts is the one in" in pulled.students_page()


def test_an_extension_in_moodle_clears_the_late_flag(campus):
    pulled = Pulled(campus, returns=False, due_at=timezone.now() - timedelta(days=1))
    assert "Student One Late" in pulled.page()
    pulled.item.standings.update(extended=True)
    for revised in (False, True):
        if revised:
            acts.hand_in(pulled.item, pulled.student, "<p>More.</p>")
        pulled.sync()
        # Canvas says itself what is late.
        assert ("Student One Late" in pulled.page()) == (campus.site.dialect == "canvas")


def test_faults_neither_lose_nor_repeat_a_mark_and_newer_work_holds_it(campus, monkeypatch):
    monkeypatch.setattr("foke_lti.lms.service.PAGE_WAITS", (0,))
    pulled = Pulled(campus, "code")
    pulled.release(15, then_work=False)
    api.set_faults(campus.site, Faults(fail_after=0.4, kinds=("api",), seed=3))
    while sync_homework.owed(pulled.homework.pk).update(due_at=timezone.now()):
        pulled.work()
    api.set_faults(campus.site, None)
    assert (pulled.in_lms.score, len(pulled.in_lms.comments), Return.objects.get().state) == (
        15,
        1,
        "sent",
    )

    pulled.release(16, then_work=False)
    acts.hand_in(pulled.item, pulled.student, "<p>if x:<br>&nbsp; &nbsp; y()</p>")
    pulled.work()
    assert (pulled.in_lms.score, Return.objects.get().state) == (15, "held")
    assert pulled.homework.submissions.get(current=True).text == "if x:\n    y()"


def test_nothing_is_written_without_the_admins_leave_or_fetched_from_anonymous_marking(campus):
    pulled = Pulled(campus)
    campus.allow(lacks=["mod/assign:grade", WRITE_SCOPE])
    pulled.release(15)
    assert "mod/assign:grade" in pulled.page() or WRITE_SCOPE in pulled.page()
    campus.allow(lacks=[])
    campus.connect(writes="")
    pulled.press("Fetch and send now")
    assert pulled.in_lms.score is None
    assert "has not let it write" in pulled.page()
    api.change(pulled.item, anonymous=True)
    pulled.press("Fetch and send now")
    assert "marked anonymously" in pulled.page()


@pytest.mark.parametrize("dialect", ["moodle"])
def test_an_override_in_moodles_gradebook_is_an_edit(campus):
    pulled = Pulled(campus)
    api.change(pulled.in_lms, override=9)
    pulled.release(15)
    assert (pulled.in_lms.comments, Return.objects.get().state) == ([], "changed")
    pulled.release(15)
    assert "did not take the mark" in pulled.page()
