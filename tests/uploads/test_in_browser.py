import pytest
from playwright.sync_api import expect

from foke_lti.courses.access import SECRET_HEADER
from foke_lti.integration.uploads.intake import advance_upload
from tests.formats import samples
from tests.support.browser import PHONE, tab
from tests.support.services import wait_for


def chosen(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def work_when_owed(course):
    def owed():
        return list(advance_upload.owed(*course.uploads.values_list("id", flat=True)))

    for row in wait_for(owed, what="an upload's job"):
        advance_upload.run(row.subject)


@pytest.mark.django_db(transaction=True)
def test_from_choosing_files_to_matched_results_on_a_phone(browser, foke_url, teacher):
    with tab(browser, PHONE) as page:
        page.set_extra_http_headers({SECRET_HEADER: teacher.visit.secret})
        page.goto(foke_url + teacher.visit.url("lessons"))
        page.set_extra_http_headers({})  # from here on, as in a frame without cookies
        page.get_by_role("link", name="Upload", exact=True).click()
        page.get_by_label("Choose files").set_input_files(
            [
                chosen("one.md", samples.LESSON.encode()),
                chosen("wrong.md", b"Oops"),
                chosen("bank.xml", samples.BANK.encode()),
                chosen("Quiz-grades.csv", samples.as_csv(samples.GRADES)),
            ]
        )
        expect(page.get_by_text("Working on 4 files")).to_be_visible()
        page.get_by_role("button", name="Discard wrong.md").click()
        expect(page.get_by_text("Working on 3 files")).to_be_visible()
        work_when_owed(teacher.course)
        page.get_by_role("button", name="Add all 2 to course").click()
        work_when_owed(teacher.course)
        expect(page.get_by_role("heading", name="Recently added")).to_be_visible()

        page.get_by_role("link", name="Match results").click()
        page.get_by_label("Q. 1").select_option(label="Sum · What is 1/2 + 1/4?")
        page.get_by_label("Yes.").check()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.get_by_role("button", name="Add to course").click()
        work_when_owed(teacher.course)
        expect(page.get_by_text("2 left out with their question")).to_be_visible()
    assert teacher.marks == [("Kim Two", "Sum", 0), ("Léa Un", "Sum", 1)]
