"""The page that tells a student what reaches the gradebook, and what does not."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import show, student_page
from foke_lti.courses.models import Visit
from foke_lti.homework.assignments import shown_to
from foke_lti.homework.models import Homework
from foke_lti.learning.completion import SCORED
from foke_lti.learning.links import address_of
from foke_lti.learning.models import Link
from foke_lti.learning.set_work import open_links


@student_page
def graded(request: HttpRequest, visit: Visit) -> HttpResponse:
    member = visit.member
    # The path is among their tabs, and is scored, even while the LMS hides its link.
    theirs = Q(id__in=open_links(member)) | Q(kind=Link.Kind.PATH)
    links = visit.course.links.filter(theirs, kind__in=SCORED).select_related("column")
    shares = dict(member.completions.values_list("link", "share"))
    rows: list[dict[str, Any]] = [
        {"link": link, "counts": bool(link.column), "done": shares.get(link.id, 0)}
        for link in links
    ]
    rows += [
        {"link": each.link, "counts": _is_sent(each), "homework": each}
        for each in shown_to(member).select_related("link__column", "source")
    ]
    rows = [row | {"address": address_of(visit, row["link"])} for row in rows]
    return show(
        request,
        visit,
        "homework/graded.html",
        graded=[row for row in rows if row["counts"]],
        ungraded=[row for row in rows if not row["counts"]],
    )


def _is_sent(homework: Homework) -> bool:
    return homework.pulled.returns if homework.pulled else bool(homework.link.column)
