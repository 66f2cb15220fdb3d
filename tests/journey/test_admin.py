"""An admin installs FOKE, looks after it, and answers a student's request for their data."""

from zipfile import ZipFile

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from foke_lti.courses.models import Member
from foke_lti.sandbox import api
from foke_lti.site.admin.navigation import TABS
from tests.admin.conftest import run
from tests.integration.classroom import Classroom, furnish, work
from tests.site.test_accessibility import barriers
from tests.support.browser import PHONE, tab
from tests.support.sandbox import School

pytestmark = [pytest.mark.journey, pytest.mark.accessibility]


class Pages:
    def __init__(self, page):
        self.page, self.checked = page, set()

    def check(self):
        self.page.wait_for_load_state()
        assert not barriers(self.page)
        self.checked.add(resolve(self.page.evaluate("location.pathname")).url_name)

    def follow(self, *links):
        for name in links:
            self.page.get_by_role("link", name=name, exact=True).click()
        self.check()

    def press(self, name, then):
        self.page.get_by_role("button", name=name).click()
        expect(self.page.get_by_role("main")).to_contain_text(then)


@pytest.mark.parametrize("dialect", ["moodle"])
def test_from_an_empty_server_to_an_erasure(browser, lms_site, settings):
    with tab(browser, PHONE) as page:
        admin = Pages(page)
        page.goto(run("admin"))
        admin.press("Sign in", "No LMS is registered yet")
        admin.press("Make an invitation", "Paste this into your LMS")
        admin.check()
        room = Classroom(School.around(lms_site, page.get_by_label("Invitation").input_value()))
        furnish(room.course)
        essay = room.pick(room.essay.key)["Essay"]
        room.hand_in(room.student, essay)
        grade = essay.columns.get().grades.create(person=room.student.person, locked=True)
        room.release(room.student, "7")

        admin.follow("LMSs")
        admin.follow("1 mark not delivered")
        api.change(grade, locked=False)
        admin.press("Try all again", "No mark has failed")
        work()
        assert api.grade_of(essay, room.student).score == 7
        admin.follow("Queues")

        settings.FOKE_LLM = "openai:hosted"
        admin.follow("AI", "What leaves the server")
        expect(page.get_by_role("heading", name="The language model")).to_be_visible()
        admin.follow("Use and limits")
        admin.press("Switch AI off everywhere", "AI is switched off.")
        page.get_by_role("link", name="What leaves the server").click()
        expect(page.get_by_role("heading", name="Browsers")).to_be_visible()
        expect(page.get_by_role("heading", name="The language model")).to_have_count(0)

        admin.follow("Privacy", "Retention")
        page.get_by_label("Tutor chats").fill("180")
        admin.press("Save", "The periods are saved.")
        admin.follow("Released marks")
        expect(page.get_by_role("main")).to_contain_text("Teacher One")
        admin.follow("People")
        page.get_by_role("searchbox").fill("student one")
        page.keyboard.press("Enter")
        admin.follow("Student One")
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        with ZipFile(download.value.path()) as archive:
            assert b"It balances." in archive.read("homework.Submission.json")
        admin.press("Erase…", "What will be deleted")
        admin.check()
        page.get_by_label("I understand").check()
        admin.press("Erase for good", "Erased.")
        assert "Student One" not in room.sync()
        assert not Member.objects.filter(name="Student One").exists()
        admin.follow("Audit log")
        expect(page.get_by_role("main")).to_contain_text("An admin erased a person")
        admin.follow("Sharing")
        admin.follow("API tokens")
        assert admin.checked >= {name for pages in TABS.values() for name in pages}
