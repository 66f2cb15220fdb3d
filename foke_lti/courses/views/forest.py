"""The map's pages. Those that change it are in `courses.map.views`."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy

from foke_lti.courses.access import material_page, show
from foke_lti.courses.map import pictures
from foke_lti.courses.map.changes import last_edit
from foke_lti.courses.map.outline import Item, Outline
from foke_lti.courses.models import Visit
from foke_lti.courses.progress import progress_of

GAPS = ("questions", "material")
RESOURCES = {
    "figure": gettext_lazy("Figure"),
    "example": gettext_lazy("Example"),
    "video": gettext_lazy("Video"),
    "worksheet": gettext_lazy("Worksheet"),
}


@material_page
def course_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show_map(request, visit)


def show_map(request: HttpRequest, visit: Visit, status: int = 200, **more: Any) -> HttpResponse:
    outline, query = Outline(visit), request.GET
    lacking = {what: outline.lacking(what) for what in GAPS}
    words, gap = query.get("words", "").strip()[:200], query.get("lacks", "")
    found = outline.search(words) if words else lacking.get(gap)
    listed = outline.topics if found is None else found
    page = Paginator(listed, pictures.MOST_BOXES).get_page(query.get("page"))
    view = "found" if found is not None else "list" if query.get("view") == "list" else "graph"
    return show(
        request,
        visit,
        "courses/map.html",
        status,
        outline=outline,
        lacking=lacking,
        view=view,
        page=page,
        picture=pictures.of_topics(list(page)) if view == "graph" and listed else None,
        last_edit=last_edit(visit.course),
        progress=progress_of(visit.course),
        **more,
    )


@material_page
def concept(request: HttpRequest, visit: Visit, concept_id: int) -> HttpResponse:
    outline = Outline(visit)
    item = outline.item(concept_id)
    siblings = item.parent.parts if item.parent else outline.topics
    joined = item.parts or item.parent or item.needs or item.leads_to or item.related
    return show(
        request,
        visit,
        "map/concept.html",
        item=item,
        picture=pictures.around(item) if joined else None,
        is_first=item is siblings[0],
        is_last=item is siblings[-1],
        last_edit=last_edit(visit.course),
        **_material(visit, item),
    )


def _material(visit: Visit, item: Item) -> dict[str, Any]:
    node = item.node
    names = {each.lesson for each in node.sources} | {each.lesson for each in node.resources}
    lessons = {row.name: row for row in visit.course.lessons.filter(name__in=names)}

    def located(lesson: str, section: int) -> dict[str, Any]:
        row = lessons[lesson]
        return {
            "lesson": row,
            "section": next(iter(row.document.sections[section : section + 1]), None),
            "address": f"{visit.url('lesson', row.id)}#section-{section}",
        }

    return {
        "passages": [located(s.lesson, s.section) for s in node.sources if s.lesson in lessons],
        "resources": [
            located(r.lesson, r.section) | {"label": RESOURCES[r.kind], "title": r.title}
            for r in node.resources
            if r.lesson in lessons
        ],
    }


@material_page
def progress(request: HttpRequest, visit: Visit) -> HttpResponse:
    state = progress_of(visit.course)
    return show(request, visit, "courses/progress.html", progress=state, polled=True)
