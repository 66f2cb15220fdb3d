"""Typing and marking in a browser that has no cookie."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from foke_lti.homework.handing_in import hand_in, save_draft
from foke_lti.homework.models import Mark
from tests.homework.support import CODE, ESSAY, homework_in, people
from tests.site.test_accessibility import RULES
from tests.support.browser import PHONE


def test_code_is_indented_and_saved_as_it_is_typed_and_a_clash_is_put_to_the_student(enter):
    homework = homework_in(task=CODE)
    _, student = people(homework)
    page = enter(student, "my-homework", homework.pk)
    box = page.get_by_label("Your code")
    box.press_sequentially("if x:\ny")
    with page.expect_response(
        lambda answer: "++++y" in (answer.request.post_data or "").replace("%20", "+")
    ):
        box.blur()
    assert homework.drafts.get().text == "if x:\n    y"

    save_draft(homework, student.member, "elsewhere", {})
    box.press("z")
    box.blur()
    page.get_by_role("button", name="Load the other").click()
    expect(box).to_have_value("elsewhere")


@pytest.mark.parametrize("elsewhere", [False, True])
def test_text_that_could_not_be_saved_is_saved_on_return_but_not_over_newer(enter, elsewhere):
    homework = homework_in()
    _, student = people(homework)
    page = enter(student, "my-homework", homework.pk)
    draft = f"**{student.visit.url('my-draft', homework.pk)}"
    page.route(draft, lambda route: route.abort())
    with page.expect_request(draft):
        page.get_by_label("Your answer").fill("On the bus")
    if elsewhere:
        save_draft(homework, student.member, "At home", {})
    page.get_by_role("link", name="Homework").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Homework")
    page.unroute(draft)
    page.get_by_role("link", name=homework.link.title).click()
    expect(page.locator("#saved")).to_contain_text("Not saved" if elsewhere else "Draft saved at")
    assert homework.drafts.get().text == ("At home" if elsewhere else "On the bus")


def test_unbroken_typing_is_saved_too(enter):
    homework = homework_in()
    _, student = people(homework)
    page = enter(student, "my-homework", homework.pk)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    for letter in "unbroken typing":
        page.get_by_label("Your answer").press_sequentially(letter)
        page.clock.run_for(400)
    expect(page.locator("#saved")).to_contain_text("Draft saved at")
    assert homework.drafts.get().text.startswith("unbroken")


def test_on_a_phone_marking_begins_with_the_work(enter):
    homework = homework_in(task=ESSAY)
    teacher, student = people(homework)
    hand_in(homework, student.member, "Area feeds sheep. " * 200)
    page = enter(teacher, "homework", homework.pk)
    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Start marking").click()
    # The levels get their state once the page has settled.
    expect(page.locator("[data-points]").first).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_label("Argument out of 3")).not_to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()


def test_essays_are_marked_from_the_keyboard_on_pages_that_pass_axe(enter):
    homework = homework_in(task=ESSAY)
    teacher, *students = people(homework, 3)
    for student in students:
        hand_in(homework, student.member, "Area feeds sheep.")
    page = enter(teacher, "homework", homework.pk)
    page.get_by_role("link", name="Start marking").click()

    def keys(whose, *pressed):
        expect(page.get_by_role("heading", level=1)).to_have_text(whose)
        expect(page.get_by_label("Argument out of 3")).to_be_focused()
        for key in pressed:
            page.keyboard.press(key)

    keys("Student 0", "l")
    keys("Student 1", "3", "Enter", "2", "Enter", "1", "Enter")
    keys("Student 2", "b")
    keys("Student 1", "0", "c", "r", "s", "Control+Enter")
    keys("Student 2", "1", "Enter", "1", "Enter", "1", "r")
    keys("Student 0")
    marks = [(sum(m.scores.values()), m.comment, bool(m.released_at)) for m in Mark.objects.all()]
    assert marks == [(3, "rs", False), (3, "", True)]

    page.set_viewport_size(PHONE)
    for link in ("Fences", "Rubric", None):
        found = Axe().run(page, options=RULES)
        assert not found.violations_count, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if link:
            page.get_by_role("link", name=link).click()
            expect(page.get_by_role("heading", level=1)).to_have_text(link)
