"""Who the people in a report are. Only an exact, unique id or address matches by itself."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from foke_core.content.results import Person
from foke_core.language.scripts import folded
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Member, Role
from foke_lti.integration.erased import not_erased
from foke_lti.integration.models import StudentMatch


@dataclass(frozen=True)
class Identity:
    member: Member | None = None
    exact: bool = False  # otherwise the member, if any, is a teacher's earlier choice
    suggestion: Member | None = None


def match_people(course: Course, people: Iterable[Person]) -> dict[Person, Identity]:
    members = {member.id: member for member in not_erased(course, course.members.all())}
    chosen = dict(course.student_matches.values_list("digest", "member"))
    sure: dict[tuple[str, str], set[int]] = defaultdict(set)
    likely: dict[str, set[int]] = defaultdict(set)
    for member in members.values():
        sure["email", member.email.casefold()].add(member.id)
        sure["canvas", member.custom.get("canvas_user_id", "")].add(member.id)
        if member.role == Role.STUDENT:
            for hint in (member.name, member.email.partition("@")[0], member.user_id):
                likely[_loosely(hint)].add(member.id)

    def identify(person: Person) -> Identity:
        ids = [("email", person.email), ("canvas", person.canvas_id)]
        ids += [("email", person.login.casefold())] if "@" in person.login else []
        # Two ids that point to different members are no match.
        found = {member for kind, id in ids if id for member in sure.get((kind, id), ())}
        if len(found) == 1:
            return Identity(members[found.pop()], exact=True)
        if member := members.get(chosen.get(_digest(person), 0)):
            return Identity(member)
        for hint in filter(None, map(_loosely, (person.name, person.login, person.sis_id))):
            if len(alike := likely.get(hint, set())) == 1:
                return Identity(suggestion=members[min(alike)])
        return Identity()

    return {person: identify(person) for person in people}


def remember_people(course: Course, choices: Mapping[Person, Member | None]) -> None:
    """Someone left out is asked about again, since they may have joined the course by then."""
    course.student_matches.filter(digest__in=map(_digest, choices)).delete()
    StudentMatch.objects.bulk_create(
        [
            StudentMatch(course=course, digest=_digest(person), member=member)
            for person, member in choices.items()
            if member
        ],
        ignore_conflicts=True,
    )


def _digest(person: Person) -> str:
    """By the strongest thing said of them, so that it holds for a report with other columns."""
    fields = ("email", "canvas_id", "sis_id", "login", "name")
    said = ((field, getattr(person, field).casefold()) for field in fields)
    return digest(json.dumps(next((pair for pair in said if pair[1]), None)))


def _loosely(name: str) -> str:
    """The same for "Núñez, Bruno" and "bruno nunez"."""
    return " ".join(sorted(re.findall(r"\w+", folded(name.casefold()))))
