"""A student's own progress, from the summary that a worker keeps of what they may know."""

import numpy as np
from django.http import HttpRequest, HttpResponse

from foke_lti.courses.access import show, student_page
from foke_lti.courses.models import Member, Visit
from foke_lti.learning.models import Summary
from foke_lti.learning.outline import visible_concepts
from foke_lti.learning.overall import trend
from foke_lti.learning.standing import mastery_by_tree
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
    weeks, moves = trend(alone), _moves(member)
    shown = mastery_by_tree(member, visible_concepts(visit.course))
    # A concept that has closed since is off the map, and may still be strong.
    size = max([1, sum(len(rows) for _, rows in shown), *(int(week.strong) for week in weeks)])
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


def _moves(member: Member) -> list[dict[str, int]]:
    """Concepts that have moved in a week, from the greatest fall to the greatest rise."""
    packed = Summary.objects.filter(member=member).values_list("cells", flat=True).first()
    moved = {
        id: (before, now)
        for id, now, before, _, _ in np.frombuffer(packed or b"", CELL).tolist()
        if before != NONE and abs(now - before) >= LEAST_MOVE
    }
    concepts = visible_concepts(member.course).filter(id__in=moved).values("id", "name")
    moves = [{**row, "before": moved[row["id"]][0], "now": moved[row["id"]][1]} for row in concepts]
    return sorted(moves, key=lambda move: move["now"] - move["before"])
