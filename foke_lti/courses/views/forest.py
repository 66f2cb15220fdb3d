from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.courses.progress import progress_of
from foke_lti.courses.trees import by_tree


@teacher_page
def course_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    concepts = (
        visit.course.concepts.annotate(
            questions=Count("tags", filter=Q(tags__question__is_activity=False))
        )
        .order_by("position", "id")
        .prefetch_related("needs__before")
    )
    trees = by_tree(concepts)
    return show(request, visit, "courses/map.html", trees=trees, progress=progress_of(visit.course))


@teacher_page
def progress(request: HttpRequest, visit: Visit) -> HttpResponse:
    state = progress_of(visit.course)
    return show(request, visit, "courses/progress.html", progress=state, polled=True)
