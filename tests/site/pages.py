"""A request for every address in the URLconf, from each kind of person who may make it."""

from dataclasses import dataclass

from django.test import Client

from foke_lti.site import urls
from tests.site.crawl import patterns_in
from tests.site.outsiders import address_of, admin_of, bearer, rule_of

# Queries that make another page of the same address.
VARIANTS = {
    "map": ["?view=list", "?words=e"],
    "questions": ["?words=e", "?concept={concept_id}"],
    "my-map": ["?page=1"],
    "answer": ["?concept={concept_id}"],
    "admin-people": ["?q=Student"],
    "admin-person": ["?member={member_id}"],
    "api-evidence": ["?student={student}"],
    "api-mastery": ["?student={student}", "?concept={concept_id}"],
}


@dataclass
class Page:
    who: str  # student, teacher, admin, api or public
    name: str
    client: Client
    address: str
    takes_ids: bool = False  # other than the visit's

    @property
    def label(self):
        return f"{self.who} {self.name}"


def pages_of(rows):
    """Without what only an LMS or a single-use link can open."""
    clients = {
        "student": rows.student.client,
        "teacher": rows.teacher.client,
        "admin": admin_of(rows.institution),
        "api": bearer(rows.token),
        "public": Client(),
    }
    visits = {"student": rows.student.visit, "teacher": rows.teacher.visit}
    for route, pattern in patterns_in(urls.urlpatterns):
        ids, name = rows.ids_for(pattern.name), pattern.name or f"/{route}"
        for who in getattr(pattern.callback, "roles", [rule_of(route, pattern)]):
            for query in ["", *VARIANTS.get(name, [])] if who in clients else []:
                address = address_of(route, ids, visits.get(who)) + query.format(**ids)
                label, takes_ids = name + query.partition("=")[0], (route + query).count("_id") > 1
                yield Page(str(who), label, clients[who], address, takes_ids)
