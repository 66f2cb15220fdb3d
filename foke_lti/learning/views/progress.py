"""A student's own progress, from the summary that a worker keeps of what they may know."""

from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import show, student_page
from foke_lti.courses.models import Course, Member, Visit
from foke_lti.learning.models import Summary
from foke_lti.learning.outline import in_sight
from foke_lti.learning.overall import trend
from foke_lti.learning.standing import listed_in, trees_in_sight
from foke_lti.learning.summaries import CELL, NONE, outdated, summarise_member
from foke_lti.learning.tracing import trace_member
from foke_lti.learning.trend_plot import RULES, points

MOVES_SHOWN, LEAST_MOVE = 3, 5  # the move is in points of percent


@student_page
def my_progress(request: HttpRequest, visit: Visit) -> HttpResponse:
    member = visit.member
    alone = Member.objects.filter(id=member.id)
    # In the order in which workers do them, so that no step falls between two looks.
    tracing, behind = trace_member.owed(member.id).exists(), outdated(alone).exists()
    if behind and not summarise_member.owed(member.id).exists():
        summarise_member.owe(member.id)
    packed = Summary.objects.filter(member=member).values_list("cells", flat=True).first()
    cells = np.frombuffer(packed or b"", CELL)
    weeks, moves, begun = trend(alone), _moves(visit.course, cells), set(cells["concept"].tolist())
    shown = sum(len(listed_in(tree, begun)) for tree in trees_in_sight(visit.course))
    # A concept that has closed since is off the map, and may still be strong.
    size = max([1, shown, *(int(week.strong) for week in weeks)])
    return show(
        request,
        visit,
        "learning/my_progress.html",
        pending=tracing or behind,
        weeks=weeks,
        points=points(weeks, [week.strong / size for week in weeks]),
        size=size,
        rules=RULES,
        risen=[move for move in reversed(moves) if move["now"] > move["before"]][:MOVES_SHOWN],
        fallen=[move for move in moves if move["now"] < move["before"]][:MOVES_SHOWN],
    )


def _moves(course: Course, cells: np.ndarray) -> list[dict[str, Any]]:
    """Concepts that have moved in a week, from the greatest fall to the greatest rise."""
    moved = {
        id: {"before": before, "now": now}
        for id, now, before, _, _ in cells.tolist()
        if before != NONE and abs(now - before) >= LEAST_MOVE
    }
    seen = in_sight(course)
    moves = [{"id": id, "name": seen[id].name, **moved[id]} for id in seen if id in moved]
    return sorted(moves, key=lambda move: move["now"] - move["before"])
