"""Arranging the sandbox from Python, for the demo, tests and benchmarks.

Plain states are model fields, set with `change`: `change(course, concluded=True)`.
"""

import secrets
from collections import Counter
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils.text import slugify

from foke_lti.sandbox import keys, records, tokens
from foke_lti.sandbox.addresses import endpoint_url, page_url, with_query
from foke_lti.sandbox.canvas.registration import install_from_config
from foke_lti.sandbox.dialects import DIALECTS, dialect_of
from foke_lti.sandbox.faults import Faults
from foke_lti.sandbox.models import (
    Activity,
    Column,
    Course,
    Enrolment,
    Grade,
    Person,
    Role,
    Site,
    Tool,
)
from foke_lti.sandbox.moodle import scores as moodle_scores
from foke_lti.sandbox.visitor import Visitor, find, visible_text
from foke_lti.sandbox.wire import Problem

__all__ = [
    "Faults", "Problem", "Role", "Visitor", "add_activity", "add_course", "call_counts", "change",
    "copy_course", "create_site", "current_tool", "edit_grade", "enrol", "expire_tokens",
    "grade_of", "gradebook", "install_from_config", "page_url", "register_tool",
    "registration_url", "remove_override", "rotate_key", "set_faults",
]  # fmt: skip


def change(record: Model, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(record, name, value)
    record.save(update_fields=fields)


def create_site(dialect: str = "moodle", *, name: str = "Sandbox College") -> Site:
    """All Canvas sites share one issuer, and give their first tool the same client id."""
    if dialect not in DIALECTS:
        raise ValueError(f"The dialect must be one of: {', '.join(DIALECTS)}.")
    return Site.objects.create(
        dialect=dialect, name=name, guid=secrets.token_hex(16), private_key=keys.new_private_key()
    )


def add_course(site: Site, title: str = "Algebra", *, label: str = "") -> Course:
    lti_id = dialect_of(site).new_id("course", site.courses.count())
    return site.courses.create(lti_id=lti_id, title=title, label=label or title)


def enrol(
    course: Course,
    who: str | Person,
    role: str = Role.STUDENT,
    *,
    simulated: bool = False,
    suspended: bool = False,
) -> Enrolment:
    """Enrols a person of this site, or a new one with this name."""
    if isinstance(who, str):
        site = course.site
        count = site.people.count()
        who = site.people.create(
            lti_id=dialect_of(site).new_id("person", count),
            name=who,
            email=f"{slugify(who)}-{count + 1}@sandbox.example",
            simulated=simulated,
        )
    return course.enrolments.create(person=who, role=Role(role), suspended=suspended)


def registration_url(site: Site, invitation_url: str) -> str:
    """The address that the admin's page frames to start Dynamic Registration."""
    return with_query(
        invitation_url,
        openid_configuration=endpoint_url(site, "configuration"),
        registration_token=tokens.issue_ticket(site, "registration", {}),
    )


def register_tool(site: Site, invitation_url: str) -> Tool:
    """Dynamic Registration without a browser, confirming the tool's form if it shows one."""
    added = site.tools.exclude(pk__in=list(site.tools.values_list("pk", flat=True)))
    admin = Visitor()
    page = admin.get(registration_url(site, invitation_url))
    if page.ok and not added.exists() and find(page, "//form"):
        page = admin.submit()
    if not page.ok or not added.exists():
        raise Problem(f"The tool did not register ({page.status_code}): {visible_text(page)}")
    return added.get()


def current_tool(site: Site) -> Tool:
    tool = site.newest_tool
    if tool is None:
        raise Problem("No tool is registered on this site yet. An admin adds one.")
    return tool


def add_activity(
    course: Course,
    title: str,
    *,
    url: str = "",
    custom: dict[str, str] | None = None,
    maximum: float | None = None,
    tag: str = "",
    resource_id: str = "",
    due_at: datetime | None = None,
) -> Activity:
    """A link to the site's tool, as a teacher types it in. With `maximum` it has a column."""
    tool, new_id = current_tool(course.site), dialect_of(course.site).new_id
    activity = records.create_activity(
        course, tool, new_id, title=title, url=url, custom=custom or {}, due_at=due_at
    )
    if maximum is not None:
        records.create_own_column(activity, maximum, tag=tag, resource_id=resource_id)
    return activity


@transaction.atomic
def copy_course(course: Course, title: str = "") -> Course:
    """Links and columns come along under new ids, with the teachers but no students."""
    copy = add_course(course.site, title or f"{course.title} (copy)")
    change(copy, history=[course.lti_id, *course.history])
    for teacher in course.enrolments.filter(role=Role.TEACHER):
        enrol(copy, teacher.person, Role.TEACHER)
    new_id, links = dialect_of(course.site).new_id, {}
    kept = ["title", "text", "url", "custom", "published", "is_front_door", "due_at"]
    for link in course.activities.all():
        fields = {name: getattr(link, name) for name in [*kept, "allowed_attempts"]}
        links[link.pk] = records.create_activity(copy, link.tool, new_id, **fields)
    for column in Column.objects.filter(course=course):
        column.pk, column.course = None, copy
        column.activity = links[column.activity_id] if column.activity_id else None
        column.save(force_insert=True)
    return copy


def _column(place: Activity | Column) -> Column:
    return place if isinstance(place, Column) else place.columns.earliest("pk")


def grade_of(place: Activity | Column, student: Enrolment) -> Grade | None:
    return _column(place).grades.filter(person=student.person).first()


def gradebook(course: Course) -> dict[tuple[str, str], Grade]:
    """Every grade in the course, by the student's name and the column's label."""
    grades = Grade.objects.filter(column__course=course).select_related("person", "column")
    return {(grade.person.name, grade.column.label): grade for grade in grades}


def edit_grade(
    place: Activity | Column, student: Enrolment, score: float | None, comment: str = ""
) -> Grade:
    """A teacher's edit in the gradebook. `change(grade, locked=True)` then locks it in Moodle."""
    with records.changing_grade(_column(place), student.person) as grade:
        grade.score, grade.edited = score, True
        dialect_of(student.course.site).teacher_edited(grade, comment)
    return grade


def remove_override(place: Activity | Column, student: Enrolment) -> None:
    """In Moodle, this brings back the last score that the tool sent."""
    with records.changing_grade(_column(place), student.person) as grade:
        moodle_scores.remove_override(grade)


def set_faults(site: Site, faults: Faults | None) -> None:
    change(site, faults=asdict(faults) if faults else {}, fault_draws=0)


def expire_tokens(site: Site) -> None:
    site.refresh_from_db(fields=["token_generation"])
    change(site, token_generation=site.token_generation + 1)


def rotate_key(site: Site) -> None:
    change(site, private_key=keys.new_private_key())


def call_counts(site: Site) -> Counter[str]:
    """How many calls of each kind tools have made. `site.calls` is the whole log."""
    return Counter(site.calls.values_list("kind", flat=True))
