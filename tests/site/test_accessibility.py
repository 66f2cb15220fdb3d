"""Every page in the URLconf, in every role, on a phone and in Spanish, whose words are longer."""

from dataclasses import asdict

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from foke_lti.courses.access import SECRET_HEADER
from foke_lti.courses.answering.editor_words import TYPES
from foke_lti.courses.map.forms import EDITS
from foke_lti.courses.models import Member, Visit
from foke_lti.lms.messages import DeepLinkRequest
from foke_lti.site.admin.access import sign_in_url
from tests.privacy.support import Admin
from tests.site.crawl import ROUTES, crawl
from tests.site.outsiders import address_of, rule_of
from tests.site.rows import Rows
from tests.support.browser import PHONE, tab
from tests.support.people import Person

pytestmark = pytest.mark.accessibility

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# What axe cannot know. The map's picture has its list instead of a table.
BARRIERS = """() => {
  const has = (selector) => document.querySelector(selector);
  const pressed = ":is([hx-get], [hx-post]):not([hx-trigger], a[href], button, form)";
  return Object.entries({
    "It is wider than a phone.": document.documentElement.scrollWidth > innerWidth,
    "Only a pointer can press a control.": has(pressed),
    "It reorders the Tab key.": has("[tabindex]:not([tabindex='0'], [tabindex='-1'])"),
    "A plot has no table.": has("svg:not([aria-hidden], .picture svg)") && !has("main table"),
  }).filter(([, found]) => found).map(([fault]) => fault);
}"""


def barriers(page):
    found = Axe().run(page, options=RULES)
    return page.evaluate(BARRIERS) + [found.generate_report()] * bool(found.violations_count)


def pages_of(rows, client, rules, visit=None):
    """By the view's name, those addresses that answer this client with a whole page."""
    found = {}
    for route, pattern in ROUTES.items():
        if rule_of(route, pattern) in rules:
            address = address_of(route, rows.ids_for(pattern.name), visit)
            address += f"?member={rows.student.member.id}" * (pattern.name == "admin-person")
            response = client.get(address)
            if response.status_code == 200 and b"<main" in response.getvalue():
                found[pattern.name or route] = address
    return found


def test_every_page_passes_axe_and_fits_a_phone(browser, foke_url, course_in_use):
    teacher, student = course_in_use
    # A link may say more than its address, so the pages that links lead to go first.
    linked = {person: crawl(person) for person in course_in_use}
    rows = Rows(teacher, student)
    walks = {
        person: pages_of(rows, person.client, ["visit"], person.visit)
        | {name: addresses[name] for name in pages}
        for person, (addresses, pages) in linked.items()
    }
    url, concept = teacher.visit.url, rows.ids["concept_id"]
    walks[teacher] |= {f"map-{action}": url("map-edit", concept, action) for action in EDITS}
    walks[teacher] |= {f"new-{type}": url("new-question", type) for type in TYPES}
    walks[teacher] |= {"map as a list": url("map") + "?view=list", "missing": url("lesson", 0)}
    asked = asdict(DeepLinkRequest("https://lms.example/back", None, True, True, "1"))
    picking = Person(teacher.course, "teacher")
    Visit.objects.filter(id=picking.visit.id).update(deep_link=asked)
    walks[picking] = {"picker": picking.visit.url("picker")}
    walks[student]["refused"] = student.visit.url("map")
    assistant = Person(teacher.course, "teacher", limited=True)
    walks[assistant] = {name: assistant.visit.url(name) for name in ("home", "map", "review")}
    walks["stranger"] = pages_of(rows, Client(), ["public", "link"]) | {"ended": url("map")}
    walks["admin"] = pages_of(rows, Admin(teacher.course), ["admin"])
    assert min(len(walks[who]) for who in (teacher, student, "admin")) >= 15
    Member.objects.update(launch_language="es")

    faults = {}
    for who, pages in walks.items():
        with tab(browser, PHONE) as page:
            secret = {SECRET_HEADER: who.visit.secret} if isinstance(who, Person) else {}
            page.set_extra_http_headers({"Accept-Language": "es", **secret})
            if who == "admin":
                page.goto(sign_in_url(rows.institution, "Ana"))
                with page.expect_navigation():
                    page.get_by_role("button").click()
            for name, address in pages.items():
                page.goto(foke_url + address)
                if found := barriers(page):
                    faults[name] = found
    assert not faults
