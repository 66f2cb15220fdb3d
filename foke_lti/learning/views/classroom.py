"""The teacher's view of the class."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.courses.access import show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.learning.models import Path
from foke_lti.learning.standing import class_standing, mastery_by_tree

PAGE_SIZE = 50


@teacher_page
def classroom(request: HttpRequest, visit: Visit) -> HttpResponse:
    standing = class_standing(visit.course)
    students = visit.course.students().order_by("name", "id")
    page = Paginator(students, PAGE_SIZE).get_page(request.GET.get("page"))
    return show(
        request,
        visit,
        "learning/classroom.html",
        standing=standing,
        page=page,
        rows=standing.cells(list(page)),
        simulated=students.filter(is_simulated=True).count(),
    )


@teacher_page
def student(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    member = get_object_or_404(visit.course.members, id=member_id)
    evidence = member.evidence.filter(superseded=False).order_by("-answered_at", "-id")
    evidence = evidence.select_related("question")
    trees = mastery_by_tree(member, visit.course.concepts.all())
    return show(
        request,
        visit,
        "learning/student.html",
        student=member,
        path=Path.objects.filter(member=member).first(),
        trees=[(tree, rows) for tree, rows in trees if any(state for _, state in rows)],
        page=Paginator(evidence, PAGE_SIZE).get_page(request.GET.get("page")),
    )
