"""Lays a graph out in rows of bounded width, so that it is read by scrolling down, never sideways.

This is Sugiyama's method. Lines that pass a row run in lanes between its boxes, one lane for
all the lines of one kind that leave one box.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

MARGIN, LANE, SWEEPS = 6, 4, 5
LOOK_BACK = 1  # rows by which a box may rise above what is taught before it


class Edge(NamedTuple):
    start: str
    end: str
    kind: str


class Shape(NamedTuple):
    columns: int
    width: int  # of a box
    height: int
    gap: int
    row_gap: int


WIDE, NARROW = Shape(4, 204, 84, 18, 44), Shape(2, 160, 92, 8, 36)

Slot = tuple[str, str, int]  # a box's id, a lane's kind or else "", and the row


@dataclass
class Layout:
    width: int
    height: int
    corners: dict[str, tuple[int, int]]
    lines: list[tuple[Edge, str]]  # each with its SVG path


def lay_out(ids: Sequence[str], edges: Sequence[Edge], shape: Shape) -> Layout:
    """`ids` are in teaching order, and `edges` have no cycle."""
    row_of = _rows(ids, edges, shape.columns)
    routes = {
        edge: [
            (edge.start, "", row_of[edge.start]),
            *((edge.start, edge.kind, r) for r in range(row_of[edge.start] + 1, row_of[edge.end])),
            (edge.end, "", row_of[edge.end]),
        ]
        for edge in edges
    }
    rows: list[list[Slot]] = [[] for _ in range(max(row_of.values()) + 1)]
    boxes = [(id, "", row_of[id]) for id in ids]
    for slot in dict.fromkeys([*boxes, *(slot for route in routes.values() for slot in route)]):
        rows[slot[2]].append(slot)
    x = _spread(rows, {step for route in routes.values() for step in pairwise(route)}, shape)
    left = min(x[slot] - _width(slot, shape) / 2 for slot in x) - MARGIN
    at = {slot: round(value - left) for slot, value in x.items()}

    def top(slot: Slot) -> int:
        return MARGIN + slot[2] * (shape.height + shape.row_gap)

    def path(route: list[Slot]) -> str:
        parts = [f"M{at[route[0]]} {top(route[0]) + shape.height}"]
        for above, below in pairwise(route):
            # Straight at the end, so that an arrowhead points down into its box.
            start, end = top(above) + shape.height, top(below) - (0 if below[1] else 8)
            middle = (start + end) // 2
            parts.append(f"C{at[above]} {middle} {at[below]} {middle} {at[below]} {end}")
            parts.append(f"v{shape.height if below[1] else 7}")
        return " ".join(parts)

    return Layout(
        width=max(at[slot] + _width(slot, shape) // 2 for slot in at) + MARGIN,
        height=top(rows[-1][0]) + shape.height + MARGIN,
        corners={box[0]: (at[box] - shape.width // 2, top(box)) for box in boxes},
        lines=[(edge, path(route)) for edge, route in routes.items()],
    )


def _rows(ids: Sequence[str], edges: Sequence[Edge], columns: int) -> dict[str, int]:
    above: dict[str, list[str]] = {id: [] for id in ids}
    for edge in edges:
        above[edge.end].append(edge.start)
    place = {id: number for number, id in enumerate(ids)}
    sorter = TopologicalSorter(above)
    sorter.prepare()
    ready: list[int] = []
    row_of: dict[str, int] = {}
    filled: Counter[int] = Counter()
    while sorter.is_active():
        for id in sorter.get_ready():
            heapq.heappush(ready, place[id])
        id = ids[heapq.heappop(ready)]
        row = max([0, len(filled) - 1 - LOOK_BACK, *(row_of[other] + 1 for other in above[id])])
        while filled[row] >= columns:
            row += 1
        row_of[id] = row
        filled[row] += 1
        sorter.done(id)
    return row_of


def _width(slot: Slot, shape: Shape) -> int:
    return LANE if slot[1] else shape.width


def _spread(
    rows: list[list[Slot]], steps: set[tuple[Slot, Slot]], shape: Shape
) -> dict[Slot, float]:
    """Each slot's centre: near those that it is joined to, and within the widest row."""
    up, down = defaultdict(list), defaultdict(list)
    for above, below in sorted(steps):
        up[below].append(above)
        down[above].append(below)
    room = max(
        shape.columns * (shape.width + shape.gap) - shape.gap,
        *(_packed(row, shape)[1] for row in rows),
    )
    x: dict[Slot, float] = {}
    for row in rows:
        x |= _placed(row, dict.fromkeys(row, room / 2), room, shape)
    for sweep in range(SWEEPS):
        joined = down if sweep % 2 else up
        for row in reversed(rows) if sweep % 2 else rows:
            wanted = {slot: fmean(x[other] for other in joined[slot] or [slot]) for slot in row}
            row.sort(key=wanted.__getitem__)
            x |= _placed(row, wanted, room, shape)
    return x


def _packed(row: list[Slot], shape: Shape) -> tuple[list[float], float]:
    """The centres with no room to spare, and the width of the whole."""
    centres = [_width(row[0], shape) / 2]
    for left, right in pairwise(row):
        gap = 0 if left[1] and right[1] else shape.gap / 2 if left[1] or right[1] else shape.gap
        centres.append(centres[-1] + gap + (_width(left, shape) + _width(right, shape)) / 2)
    return centres, centres[-1] + _width(row[-1], shape) / 2


def _placed(
    row: list[Slot], wanted: dict[Slot, float], room: float, shape: Shape
) -> dict[Slot, float]:
    """As near to where they want to be as their order allows: neighbours that clash move as one."""
    centres, width = _packed(row, shape)
    blocks: list[list[float]] = []
    for slot, centre in zip(row, centres, strict=True):
        blocks.append([wanted[slot] - centre])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [max(0, min(room - width, fmean(block))) for block in blocks for _ in block]
    return {slot: centre + shift for slot, centre, shift in zip(row, centres, shifts, strict=True)}
