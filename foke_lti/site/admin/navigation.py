"""The admin's tabs, most of which open a second row, and the line at the top of a page."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from foke_lti.integration.teaching.navigation import Tab

NOTICE = "notice"
TABS = {
    gettext_noop("LMSs"): {"admin-home": gettext_noop("LMSs")},
    gettext_noop("Status"): {
        "admin-queues": gettext_noop("Queues"),
        "admin-grades": gettext_noop("Failed grades"),
    },
    gettext_noop("AI"): {
        "admin-ai": gettext_noop("Use and limits"),
        "admin-outflow": gettext_noop("What leaves the server"),
    },
    gettext_noop("Privacy"): {
        "admin-people": gettext_noop("People"),
        "admin-retention": gettext_noop("Retention"),
        "admin-audit": gettext_noop("Audit log"),
        "admin-marks": gettext_noop("Released marks"),
    },
    gettext_noop("Sharing"): {
        "admin-shared": gettext_noop("Shared trees"),
        "admin-tokens": gettext_noop("API tokens"),
    },
}


def rows_of_tabs(path: str) -> tuple[list[Tab], list[Tab]]:
    addresses = {page: reverse(page) for pages in TABS.values() for page in pages}
    above = (page for page, address in addresses.items() if path.startswith(address))
    here = max(above, key=lambda page: len(addresses[page]))
    first = [
        Tab(addresses[next(iter(pages))], _(tab), here in pages) for tab, pages in TABS.items()
    ]
    (pages,) = (pages for pages in TABS.values() if here in pages)
    second = [Tab(addresses[page], _(label), page == here) for page, label in pages.items()]
    return first, second if len(second) > 1 else []


def tell(request: HttpRequest, notice: str) -> None:
    request.session[NOTICE] = notice
