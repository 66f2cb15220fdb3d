"""The gradebook, and a teacher's edit of one grade."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foke_lti.sandbox import api
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.models import Column, Enrolment, Grade
from foke_lti.sandbox.pages.rendering import member_page, show
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, number


def _cell(me: Enrolment, column: Column, grade: Grade | None) -> Json:
    has_work = grade is not None and dialect_of(me.course.site).review(me, grade) is not None
    return {"column": column, "grade": grade, "has_work": has_work}


@member_page
def gradebook(request: HttpRequest, me: Enrolment) -> HttpResponse:
    columns = me.course.columns.all()
    if not me.is_staff:
        columns = columns.exclude(activity__published=False)
    students = [each for each in members(me.course) if each.is_graded] if me.is_staff else [me]
    found = Grade.objects.filter(column__course=me.course).select_related(
        "person", "column__tool", "column__activity__tool"
    )
    grades = {(grade.person_id, grade.column_id): grade for grade in found}
    rows = [
        (each.person, [_cell(me, one, grades.get((each.person_id, one.pk))) for one in columns])
        for each in students
    ]
    context = {"me": me, "tab": "grades", "columns": columns, "rows": rows}
    return show(request, "gradebook" if me.is_staff else "own_grades", context)


@member_page
def edit(request: HttpRequest, me: Enrolment, column_id: int, person_id: int) -> HttpResponse:
    if not me.is_staff:
        raise Problem("Only the course's staff can change a grade.")
    column = get_object_or_404(me.course.columns, pk=column_id)
    student = get_object_or_404(me.course.enrolments, person=person_id)
    context = {"me": me, "tab": "grades", "student": student.person}
    context |= _cell(me, column, api.grade_of(column, student))
    if request.method != "POST":
        return show(request, "grade", context)
    typed = request.POST.get("score", "").strip()
    score = number(typed)
    if typed and (score is None or not 0 <= score <= column.maximum):
        context["error"] = f"The grade must be a number from 0 to {column.maximum:g}."
        return show(request, "grade", context, 400)
    api.edit_grade(column, student, score, request.POST.get("comment", "").strip())
    return redirect("sandbox:grades", me.pk)
