"""The teacher's page on how far FOKE's predictions, and the course's questions, can be trusted."""

import math
from datetime import datetime, timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from foke_core.tracing.trust import BANDS, FEWEST_PREDICTIONS, FEWEST_STUDENTS
from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Visit
from foke_lti.learning.checkups import check_course
from foke_lti.learning.models import Checkup

FRESH_FOR = timedelta(hours=1)
DOUBTS_SHOWN = 20
# The plot's area, in the units of its viewBox.
LEFT, BOTTOM, SIDE = 58, 270, 255


@teacher_page
def trust(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    if request.method == "POST":
        check_course.owe(course.id)
        return go(visit.url("trust"))
    pending = check_course.owed(course.id).exists()
    checkup = Checkup.objects.filter(course=course).first() or Checkup()
    if not pending and (not checkup.checked_at or timezone.now() - checkup.checked_at > FRESH_FOR):
        check_course.owe(course.id)
        pending = True
    page = Paginator(checkup.doubts, DOUBTS_SHOWN).get_page(request.GET.get("page"))
    questions = course.questions.select_related("version").in_bulk([d["question"] for d in page])
    return show(
        request,
        visit,
        "learning/trust.html",
        pending=pending,
        checkup=checkup,
        match=checkup.match and _plotted(checkup.match),
        ticks=[{"share": n / BANDS, **_point(n / BANDS, n / BANDS)} for n in range(BANDS + 1)],
        page=page,
        doubts=[(questions[d["question"]], d) for d in page if d["question"] in questions],
        predictors=course.predictors.defer("data", "eases"),
        simulated=course.students().filter(is_simulated=True).count(),
        fewest_predictions=FEWEST_PREDICTIONS,
        fewest_students=FEWEST_STUDENTS,
    )


def _plotted(match: dict[str, Any]) -> dict[str, Any]:
    for band in match["bands"]:
        predicted, actual, count = band["predicted"], band["actual"], band["answers"]
        # Wilson's 95% interval.
        middle = (actual * count + 2) / (count + 4)
        reach = 2 * math.sqrt(count * actual * (1 - actual) + 1) / (count + 4)
        band.update(
            _point(predicted, actual),
            top=_point(0, middle + reach)["y"],
            foot=_point(0, middle - reach)["y"],
            start=band["number"] / BANDS,
            end=(band["number"] + 1) / BANDS,
        )
    return match | {name: datetime.fromisoformat(match[name]) for name in ("first", "last")}


def _point(across: float, up: float) -> dict[str, int]:
    return {"x": round(LEFT + SIDE * across), "y": round(BOTTOM - SIDE * up)}
