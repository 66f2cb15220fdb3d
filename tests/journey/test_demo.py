"""`foke demo` on its own parts: SQLite and the embedded broker."""

import re

import pytest

from tests.journey import steps
from tests.support import service
from tests.support.browser import tab
from tests.support.services import wait_for

pytestmark = pytest.mark.journey


def test_the_demo_shows_a_class_and_sends_its_grades(browser):
    with service.running("demo") as demo, tab(browser) as page:
        tool = page.frame_locator("#tool")
        page.goto(re.search(r"http://\S+/sandbox/", demo.log)[0])
        page.get_by_role("link", name="Enter as teacher").first.click()
        page.get_by_role("link", name="Open FOKE").click()
        tool.get_by_text("30 simulated").wait_for()
        steps.wait_for_tags(tool)

        def all_sent():
            steps.open_tab(tool, "Grades")
            return tool.get_by_text("30 sent").count()

        wait_for(all_sent, 120, "the simulated class's scores")
        steps.open_tab(tool, "This week")
        tool.get_by_role("heading", name="Worth reteaching").wait_for(timeout=steps.WORKER)

        page.get_by_role("link", name="Switch").click()
        page.get_by_role("button", name="Enter as student").first.click()
        page.get_by_role("link", name="My learning path").click()
        steps.go_to_a_question(tool)
