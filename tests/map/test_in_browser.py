import pytest
from playwright.sync_api import expect

from foke_lti.courses.access import SECRET_HEADER
from tests.map.support import tags_of
from tests.support.browser import PHONE, tab


def press_on(page, control):
    """Reach a control with the Tab key alone, and press Enter."""
    expect(control).to_be_visible()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail("The keyboard does not reach it.")


@pytest.mark.django_db(transaction=True)
def test_editing_and_review_by_keyboard_on_a_phone(browser, foke_url, teacher):
    doubtful = teacher.question("doubtful", "Halves", confidence=0.2)
    teacher.course.questions.update(candidates=[teacher["Halves"].key, teacher["Tenths"].key])
    likely = teacher.question("likely", "Dividing", confidence=0.6)
    with tab(browser, PHONE) as page:
        page.set_extra_http_headers({SECRET_HEADER: teacher.visit.secret})
        page.goto(foke_url + teacher.visit.url("map"))
        page.set_extra_http_headers({})  # from here on, as in a frame without cookies
        press_on(page, page.locator("svg:visible").get_by_role("link", name="Fractions"))
        expect(page.get_by_role("heading", name="Fractions")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        press_on(page, page.locator("svg:visible").get_by_role("link", name="Adding"))
        expect(page.get_by_role("heading", name="Adding")).to_be_visible()
        press_on(page, page.get_by_role("link", name="Merge"))
        expect(page.get_by_label("Merge it into")).to_be_focused()
        page.keyboard.type("Div")
        press_on(page, page.get_by_role("button", name="Merge"))
        expect(page.get_by_role("status").first).to_have_text("Merged “Adding” into “Dividing”.")
        press_on(page, page.get_by_role("button", name="Undo"))
        expect(page.get_by_text("Undone: Merged")).to_be_visible()

        page.get_by_label("Where you are").get_by_role("link", name="Map").press("Enter")
        page.get_by_role("link", name="Import or export").press("Enter")
        file = {"name": "map.csv", "mimeType": "text/csv", "buffer": b"concept\nRatios"}
        page.get_by_label("A CSV, Excel or JSON file").set_input_files(file)
        press_on(page, page.get_by_role("button", name="Import"))
        expect(page.locator("svg:visible").get_by_role("link", name="Ratios")).to_be_visible()
        press_on(page, page.get_by_role("link", name="Review tags"))
        expect(page.get_by_role("button", name="Halves")).to_be_focused()
        page.keyboard.press("2")
        expect(page.get_by_role("button", name="Dividing")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.get_by_text("Nothing is waiting for review")).to_be_visible()
    assert (tags_of(doubtful), tags_of(likely)) == (["Tenths"], ["Dividing"])
    assert "Adding" in teacher.names
