import pytest
from axe_playwright_python.sync_playwright import Axe

from foke_lti.courses.access import SECRET_HEADER
from tests.site.crawl import crawl
from tests.support.browser import PHONE, tab

pytestmark = pytest.mark.accessibility

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def test_every_page_passes_axe_and_fits_a_phone(browser, foke_url, course_in_use):
    faults = {}
    for person in course_in_use:
        addresses, pages = crawl(person)
        assert len(pages) >= 9
        with tab(browser, PHONE) as page:
            page.set_extra_http_headers({SECRET_HEADER: person.visit.secret})
            for name in sorted(pages):
                page.goto(foke_url + addresses[name])
                if (found := Axe().run(page, options=RULES)).violations_count:
                    faults[name] = found.generate_report()
                elif page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
                    faults[name] = "It is wider than a phone."
    assert not faults
