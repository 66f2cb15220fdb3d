"""Reads and writes that both dialects share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from foke_lti.sandbox.models import Activity, Column, Course, Enrolment, Grade, Person, Tool
from foke_lti.sandbox.vocabulary import Json


def create_activity(
    course: Course, tool: Tool, new_id: Callable[[str, int], str], **fields: Any
) -> Activity:
    ids = Activity.objects.filter(course__site=course.site).values_list("lti_id", flat=True)
    lti_id = new_id("link", max((int(each) for each in ids if each.isdecimal()), default=0))
    return Activity.objects.create(course=course, tool=tool, lti_id=lti_id, **fields)


def column_fields(line_item: Json) -> Json:
    return {
        "tag": line_item.get("tag") or "",
        "resource_id": line_item.get("resourceId") or "",
        "review": line_item.get("submissionReview"),
    }


def create_own_column(activity: Activity, maximum: float, **fields: Any) -> Column:
    return activity.columns.create(
        course=activity.course,
        tool=activity.tool,
        is_own=True,
        label=activity.title,
        maximum=maximum,
        **fields,
    )


def columns_of(course: Course, tool: Tool) -> QuerySet[Column]:
    return course.columns.filter(tool=tool).select_related("activity")


def filtered_columns(request: HttpRequest, course: Course, tool: Tool) -> list[Column]:
    lookups = {"tag": "tag", "resource_id": "resource_id", "resource_link_id": "activity__lti_id"}
    asked = {field: request.GET[name] for name, field in lookups.items() if request.GET.get(name)}
    return list(columns_of(course, tool).filter(**asked))


def filtered_grades(request: HttpRequest, column: Column) -> QuerySet[Grade]:
    grades = column.grades.select_related("person")
    user_id = request.GET.get("user_id")
    return grades.filter(person__lti_id=user_id) if user_id else grades


def members(course: Course) -> list[Enrolment]:
    """Neither LMS lists a suspended enrolment."""
    return list(course.enrolments.filter(suspended=False).select_related("person"))


def graded_enrolment(course: Course, user_id: object) -> Enrolment | None:
    enrolments = course.enrolments.select_related("person")
    found = enrolments.filter(person__site=course.site_id, person__lti_id=str(user_id)).first()
    return found if found and found.is_graded else None


@contextmanager
def changing_grade(column: Column, person: Person) -> Iterator[Grade]:
    """Holds the grade against other writers, and saves it unless the block raises."""
    with transaction.atomic():
        grade, _ = Grade.objects.select_for_update().get_or_create(column=column, person=person)
        yield grade
        grade.save()
