"""What a teacher and a student do in FOKE's pages, in any LMS. `tool` is FOKE's frame."""

import re

from playwright.sync_api import expect

from foke_lti.integration.teaching.navigation import TABS
from foke_lti.sandbox import api

# A worker's first job also loads its model, which it may have to download.
WORKER = 240_000


def enter(page, enrolment, link):
    page.goto(api.page_url("course", enrolment.pk))
    page.get_by_role("link", name=link).click()
    return page.frame_locator("#tool")


def press(tool, name):
    tool.get_by_role("button", name=name).or_(tool.get_by_role("link", name=name)).click()


def open_tab(tool, name):
    """A tab in the first row or, for a teacher, in the second row of any."""
    tabs = tool.get_by_role("navigation", name="FOKE")
    tabs.wait_for()
    if not tabs.get_by_role("link", name=name, exact=True).count():
        (above,) = (tab for tab, places in TABS.items() if name in [p.label for p in places])
        open_tab(tool, above)
        tabs = tool.get_by_role("navigation", name="Within this tab")
    link = tabs.get_by_role("link", name=name, exact=True)
    # The old page stays until the new one comes, and may have the same tab.
    tool.locator("main").evaluate("main => main.dataset.old = ''")
    link.click()
    expect(tool.locator("main[data-old]")).to_have_count(0, timeout=30_000)


def upload(tool, files):
    open_tab(tool, "Upload")
    add_files(tool, files)


def add_files(tool, files):
    tool.get_by_label("Choose files").set_input_files(files)
    tool.get_by_role("button", name=f"Add all {len(files)} to course").click(timeout=WORKER)
    tool.get_by_role("heading", name="Recently added").wait_for(timeout=WORKER)
    expect(tool.get_by_text("Working on")).to_have_count(0, timeout=WORKER)


def wait_for_tags(tool):
    """Watches the progress on the overview until the workers, and the LLM if any, are done."""
    open_tab(tool, "This week")
    expect(tool.get_by_role("region", name="Work in progress")).to_have_count(0, timeout=WORKER)


def open_to_students(tool):
    for tab in ("Lessons", "Questions"):
        open_tab(tool, tab)
        tool.get_by_role("button", name="Open all to students").click()
        tool.get_by_role("status").wait_for()


def write_homework(tool, *, title, prompt, reference, points):
    """From the picker or the list of homework."""
    tool.get_by_role("link", name="Write a homework").click()
    tool.get_by_label("Title").fill(title)
    tool.get_by_label("Question").fill(prompt)
    tool.get_by_label("Model answer").fill(reference)
    tool.get_by_label("Points").fill(str(points))
    tool.get_by_role("button", name="Save homework").click()


def choose(tool, title, *, graded):
    """Ticks one offer in the picker, and returns its card."""
    card = tool.locator(".option").filter(has=tool.get_by_text(title, exact=True))
    card.locator("[name=offer]").check()
    if graded is not None:
        card.get_by_label("Give it a gradebook column").set_checked(graded)
    return card


def add_to_course(tool):
    tool.get_by_role("button", name="Add to course").click()


def next_step(tool):
    """The step's title and its reason, once the worker has planned it."""
    card = tool.get_by_role("region", name="Your next step")
    card.get_by_role("heading").wait_for(timeout=WORKER)
    expect(tool.locator(".working")).to_have_count(0, timeout=WORKER)
    return card.get_by_role("heading").inner_text(), card.locator("h2 + p").inner_text()


def go_to_a_question(tool):
    """Follows the next step, through its reading if it is one."""
    title, _ = next_step(tool)
    tool.get_by_role("region", name="Your next step").get_by_role("link").click()
    if title.startswith("Read"):
        tool.get_by_role("button", name="I learned something").click()
    tool.get_by_role("button", name="Check my answer").wait_for()


def answer(tool, choice):
    """Answers a choice question, and returns the mastery that the worker traced, in percent."""
    tool.get_by_role("radio", name=choice).check()
    tool.get_by_role("button", name="Check my answer").click()
    shown = tool.locator("#live strong").filter(has_text=re.compile(r"^\d+%$")).first
    return int(shown.inner_text(timeout=WORKER).rstrip("%"))


def hand_in(tool, text):
    """Returns the feedback."""
    tool.get_by_label("Your answer").fill(text)
    tool.get_by_role("button", name="Hand in", exact=True).click()
    tool.get_by_text("Only your teacher gives the mark").wait_for(timeout=WORKER)
    return tool.locator("#live").inner_text()


def release(tool, title, student, *, mark, comment):
    open_tab(tool, "Homework")
    tool.get_by_role("link", name=title).click()
    tool.get_by_role("link", name=student).click()
    tool.get_by_label("Mark out of").fill(str(mark))
    tool.get_by_label("Feedback for the student").fill(comment)
    for note in tool.locator("[name=note]").all():
        note.uncheck()
    tool.get_by_role("button", name=re.compile("Release (mark|again)")).click()
    tool.get_by_text(f"Released {student}").wait_for()
