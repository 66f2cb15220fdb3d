"""The rule for each address, and those on whom it is tried."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import product

from django.db import transaction
from django.test import Client

from foke_lti.api.base import View
from foke_lti.api.models import Scope
from foke_lti.api.tokens import issue
from foke_lti.courses.models import Course, Visit
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.site.admin.access import sign_in_url
from tests.site.rows import PARAMETER, THE_CLASS, THE_INSTITUTION, WORDS, listening
from tests.support.people import Person, new_course

# The rule of any other address is the guard on its view.
LISTED = {
    "": "public",
    "healthz": "public",
    "metrics": "public",  # absent without a token; tests/operations tries it with one
    "admin/sign-out": "public",
    "api/v1/docs": "public",
    "api/v1/schema": "public",
    "api/v1/": "public",
    "lti/<uuid:registration>/jwks": "public",
    "lti/<uuid:registration>/canvas.json": "public",
    # Only the LMS can start these. tests/lms and tests/connectors send them forged messages.
    "lti/<uuid:registration>/login": "lms",
    "lti/<uuid:registration>/launch": "lms",
    "events/<uuid:registration>/<slug:secret>": "link",
    "lti/register/<slug:token>": "link",
    "admin/sign-in/<slug:token>": "link",
}
REFUSED = {"visit": 403, "admin": 403, "api": 401, "lms": 400}
METHODS = {"api": ["get", "post", "put"]}


def rule_of(route, pattern):
    view = pattern.callback
    if hasattr(view, "roles"):
        return "visit"
    if hasattr(view, "for_admins"):
        return "admin"
    if issubclass(getattr(view, "cls", object), View) and hasattr(view.cls, "scope"):
        return "api"
    return LISTED.get(route)


@dataclass
class Outsider:
    name: str
    client: Client
    door: str | None  # the rule that they hold a key for
    secrets: list[str]  # what they must never be shown
    visit: Visit | None = None
    shares: set[str] = field(default_factory=set)  # the rows that they may name
    own: dict = field(default_factory=dict)  # rows of theirs, to name beside the others


def faults(rows, routes):
    """What is wrong with these routes, in words."""
    found, triable = [], {}
    for route, pattern in routes.items():
        known = {"visit_id", *WORDS, *rows.ids_for(pattern.name)}
        if not rule_of(route, pattern):
            found.append(f"{route} has no rule. Guard its view, or add it to LISTED.")
        elif unknown := set(PARAMETER.findall(route)) - known:
            found.append(f"{route} has no row for {unknown}. Add one in tests/site/rows.py.")
        else:
            triable[route] = pattern
    if not triable:
        return found
    with undone():
        found += _shut_to_owners(rows, triable)
    with undone():
        for outsider in _outsiders(rows):
            before = rows.stored()
            # Last, since it ends the admin's session.
            for route in sorted(triable, key=lambda route: route == "admin/sign-out"):
                found += _try(rows, outsider, route, triable[route])
            found += _changes(rows, outsider, before)
    return found


def _shut_to_owners(rows, routes):
    """A refusal proves something only if the same address opens for its owner."""
    keys = {"admin": admin_of(rows.institution), "api": bearer(rows.token)}
    for route, pattern in routes.items():
        rule, person = rule_of(route, pattern), rows.student
        if rule == "public":
            continue
        if rule == "visit" and "student" not in pattern.callback.roles:
            person = rows.teacher
        client = person.client if rule == "visit" else keys.get(rule, Client())
        address = address_of(route, rows.ids_for(pattern.name), person.visit)
        if set(PARAMETER.findall(route)) <= {"visit_id"}:
            continue
        for method in METHODS.get(rule, ["get", "post"]):
            with undone():
                data = {} if method == "get" else {"action": "remove"}
                status = _ask(client, method, address, data).status_code
            if status != 405:
                break
        if status in (401, 403, 404, 405, 500):
            yield f"{route} answered {status} to its owner. Name a fit row in rows.py."


def _outsiders(rows):
    personal = rows.personal
    inside = personal + rows.of_the_course
    everything = inside + rows.of_the_institution
    yield Outsider("a stranger", Client(), None, everything)

    classmate = Person(rows.course)
    yield Outsider("a classmate", classmate.client, "visit", personal, classmate.visit, THE_CLASS)

    sibling = Course.objects.create(context=rows.registration.contexts.create(lti_id="sibling"))
    abroad = new_course()
    lms = abroad.context.registration
    places = [
        ("course", sibling, inside, THE_INSTITUTION),
        ("institution", abroad, everything, set()),
    ]
    for place, course, secrets, shares in places:
        own = {
            "concept_id": course.concepts.create(key="own", name="Own").id,
            "link_id": save_homework(new_homework(course), title="Own", prompt="?", points=1).pk,
            "member_id": course.members.create(user_id="own", role="student").id,
        }
        for role in ("teacher", "student"):
            person = Person(course, role)
            # Each LMS numbers its own users, so the same id elsewhere is somebody else.
            if course is abroad:
                theirs = getattr(rows, role).member.user_id
                course.members.filter(id=person.member.id).update(user_id=theirs)
                secrets = [each for each in secrets if each != theirs]
            name = f"another {place}'s {role}"
            yield Outsider(name, person.client, "visit", secrets, person.visit, shares, own)
        institution, only = course.context.registration.institution, course is sibling
        token = issue(institution, "Own", Scope.values, course=course if only else None)
        yield Outsider(f"another {place}'s token", bearer(token), "api", secrets, own=own)
    own = {"secret": listening(lms)}
    yield Outsider(
        "another institution's admin", admin_of(lms.institution), "admin", secrets, own=own
    )


def _try(rows, outsider, route, pattern):
    rule = rule_of(route, pattern)
    for (ids, visit, allowed), method in product(
        _attempts(rows, outsider, route, pattern), METHODS.get(rule, ["get", "post"])
    ):
        address = address_of(route, ids, visit)
        form = {} if rule == "api" else rows.form
        response = _ask(outsider.client, method, address, form)
        status, where = response.status_code, f"{method.upper()} {address} as {outsider.name}"
        if status == 500 or (allowed and status not in (*allowed, 405)):
            yield f"{where} answered {status}."
        text = response.getvalue().decode(errors="replace")
        if shown := [secret for secret in outsider.secrets if secret in text]:
            yield f"{where} showed {shown}."
        if outsider.visit and status < 400:
            outsider.visit.save()  # as it was, if that page ended it or began a preview


def _attempts(rows, outsider, route, pattern):
    """The ids and visit to ask with, and the statuses that may come back, if not any."""
    rule, ids = rule_of(route, pattern), rows.ids_for(pattern.name)
    if rule == "public":
        yield ids, None, ()
        return
    if rule == "link":
        stored = sha256(ids.get("token", "").encode()).hexdigest()  # as the database has it
        yield ids | {"token": stored, "secret": outsider.own.get("secret", "x")}, None, (403, 404)
        return
    roles = getattr(pattern.callback, "roles", ())
    owner = rows.student if "student" in roles else rows.teacher
    if rule != outsider.door or rule == "visit":
        yield ids, owner.visit, [REFUSED[rule]]
    if rule != outsider.door:
        return
    named = [name for name in PARAMETER.findall(route) if name in ids]
    if rule == "visit" and outsider.visit.role not in roles:
        yield ids, outsider.visit, [403]
    elif not (foreign := set(named) - outsider.shares - {"item"}):
        yield ids, outsider.visit, ()
    else:
        # A request for a copy that was never theirs is told as one that is no longer waiting.
        refused = [303] if pattern.name == "answer-copy" else [404]
        yield ids, outsider.visit, refused
        for name in foreign & outsider.own.keys() if len(foreign) > 1 else ():
            yield ids | {name: outsider.own[name]}, outsider.visit, refused


def _changes(rows, outsider, before):
    """A classmate adds rows of their own to the course. Nobody may change one that was there."""
    for model, after in rows.stored().items():
        lost = [row for row in before[model] if row not in after]
        added = len(after) > len(before[model]) and outsider.shares is not THE_CLASS
        # The institution's audit log notes what is done in any of its courses.
        if lost or (added and model != "privacy.Event"):
            yield f"{outsider.name} changed {model}."


def _ask(client, method, address, data):
    client.raise_request_exception = False
    return getattr(client, method)(address, data)


def address_of(route, ids, visit):
    values = WORDS | ids | {"visit_id": visit and visit.id}
    return "/" + PARAMETER.sub(lambda found: str(values[found[1]]), route)


def admin_of(institution):
    client = Client()
    client.post(sign_in_url(institution))
    return client


def bearer(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
