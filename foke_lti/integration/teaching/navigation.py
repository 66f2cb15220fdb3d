"""Four tabs, two of which open a second row."""

from typing import NamedTuple

from foke_lti.courses.models import Visit


class Place(NamedTuple):
    page: str
    label: str
    for_limited: bool = True


TABS = {
    "This week": [Place("overview", "This week")],
    "Inbox": [Place("inbox", "Inbox")],
    "Class": [
        Place("class", "Concepts"),
        Place("heat-map", "Heat map"),
        Place("trends", "Trends"),
        Place("grades", "Grades"),
        Place("roster", "People"),
    ],
    "Course": [
        Place("lessons", "Lessons"),
        Place("map", "Map"),
        Place("questions", "Questions"),
        Place("homeworks", "Homework"),
        Place("tutors", "Tutors", for_limited=False),
        Place("uploads", "Upload", for_limited=False),
        Place("setup", "Set-up", for_limited=False),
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
    first = [Tab(addresses[places[0]], label, here in places) for label, places in TABS.items()]
    second = [
        Tab(addresses[place], place.label, place == here)
        for places in TABS.values()
        if here in places and len(places) > 1
        for place in places
        if place.for_limited or not visit.member.limited
    ]
    return first, second
