"""The admin's tabs, most of which open a second row, and the line at the top of a page."""

from django.http import HttpRequest
from django.urls import reverse

from foke_lti.integration.teaching.navigation import Tab

NOTICE = "notice"
TABS = {
    "LMSs": {"admin-home": "LMSs"},
    "Status": {"admin-queues": "Queues", "admin-grades": "Failed grades"},
    "AI": {"admin-ai": "Use and limits", "admin-outflow": "What leaves the server"},
    "Privacy": {
        "admin-people": "People",
        "admin-retention": "Retention",
        "admin-audit": "Audit log",
        "admin-marks": "Released marks",
    },
    "Sharing": {"admin-shared": "Shared trees", "admin-tokens": "API tokens"},
}


def rows_of_tabs(path: str) -> tuple[list[Tab], list[Tab]]:
    addresses = {page: reverse(page) for pages in TABS.values() for page in pages}
    above = (page for page, address in addresses.items() if path.startswith(address))
    here = max(above, key=lambda page: len(addresses[page]))
    first = [Tab(addresses[next(iter(pages))], tab, here in pages) for tab, pages in TABS.items()]
    (pages,) = (pages for pages in TABS.values() if here in pages)
    second = [Tab(addresses[page], label, page == here) for page, label in pages.items()]
    return first, second if len(second) > 1 else []


def tell(request: HttpRequest, notice: str) -> None:
    request.session[NOTICE] = notice
