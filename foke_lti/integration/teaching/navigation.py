"""Four tabs, two of which open a second row."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from foke_lti.courses.models import Visit


class Place(NamedTuple):
    page: str
    label: str  # translated when shown
    for_limited: bool = True


TABS = {
    "This week": [Place("overview", gettext_noop("This week"))],
    "Inbox": [Place("inbox", gettext_noop("Inbox"))],
    gettext_noop("Class"): [
        Place("class", gettext_noop("Concepts")),
        Place("heat-map", gettext_noop("Heat map")),
        Place("trends", gettext_noop("Trends")),
        Place("grades", gettext_noop("Grades")),
        Place("roster", gettext_noop("People")),
    ],
    gettext_noop("Course"): [
        Place("lessons", gettext_noop("Lessons")),
        Place("map", gettext_noop("Map")),
        Place("questions", gettext_noop("Questions")),
        Place("homeworks", gettext_noop("Homework")),
        Place("tutors", gettext_noop("Tutors"), for_limited=False),
        Place("uploads", gettext_noop("Upload"), for_limited=False),
        Place("setup", gettext_noop("Set-up"), for_limited=False),
    ],
}


class Tab(NamedTuple):
    address: str
    label: str
    is_current: bool


def rows_of_tabs(visit: Visit, path: str) -> tuple[list[Tab], list[Tab]]:
    """A page belongs to the place with the longest address that its own begins with."""
    addresses = {place: visit.url(place.page) for places in TABS.values() for place in places}
    above = (place for place, address in addresses.items() if path.startswith(address))
    here = max(above, key=lambda place: len(addresses[place]), default=None)
    if path == visit.url("reported-replies"):
        (here,) = TABS["Inbox"]
    first = [Tab(addresses[places[0]], _(label), here in places) for label, places in TABS.items()]
    second = [
        Tab(addresses[place], _(place.label), place == here)
        for places in TABS.values()
        if here in places and len(places) > 1
        for place in places
        if place.for_limited or not visit.member.limited
    ]
    return first, second
