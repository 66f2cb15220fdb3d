import random
from contextlib import suppress

import pytest

from foke_core.forest.editing import edits
from foke_core.forest.editing.values import Refused, circle_in
from foke_lti.courses.map import actions, changes, store, tags
from foke_lti.courses.map.layout import NARROW, WIDE, Edge, lay_out
from foke_lti.learning.models import Link, Reading
from tests.map.support import MORE


def edit_at_random(teacher, chance):
    course, map, name = teacher.course, teacher.map, f"New {chance.random()}"
    a, b = chance.choices(list(map.nodes) or [""], k=2)
    questions = chance.sample(list(course.questions.order_by("id").values_list("id", flat=True)), 2)
    waiting = changes.Change(course).proposals()

    def plainly(edit, *arguments, **options):
        with changes.editing(course) as change:
            change.summary = edit(change.map, *arguments, **options)

    either, link = chance.random() < 0.5, chance.choice(sorted(map.links) or [""])
    choices = [
        lambda: plainly(edits.add, name, name, "", a if either else None),
        lambda: plainly(edits.describe, a, name, name),
        lambda: plainly(edits.move, a, b if either else None),
        lambda: plainly(edits.shift, a, later=either),
        lambda: plainly(edits.link, "prerequisite", a, b),
        lambda: plainly(edits.link, "prerequisite" if either else "related", b, a),
        lambda: plainly(edits.unlink, link),
        lambda: actions.merge(course, a, b),
        lambda: actions.split(course, a, name, map.node(a).sources[:1], questions),
        lambda: actions.delete(course, a, with_parts=either, heir=chance.choice([b, None])),
        lambda: actions.decide(course, waiting[0].id if waiting else "", "", accepted=either),
    ]
    with suppress(Refused):
        chance.choice(choices)()


def everything(teacher):
    shown = {"concept__course": teacher.course, "concept__removed": False}
    return (
        teacher.map,
        list(teacher.course.concepts.values_list("id", "parent", "lesson", "section")),
        tags.tagged(teacher.course.questions.all()),
        set(Reading.objects.filter(**shown).values_list()),
        set(Link.concepts.through.objects.filter(**shown).values_list()),
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_makes_no_cycle_and_is_undone_exactly(teacher, seed):
    chance = random.Random(seed)
    for number in range(6):
        teacher.question(f"q{number}", *chance.sample(teacher.names, 2), confirmed=number < 3)
    link = teacher.practice("Practice", *chance.sample(teacher.names, 2))
    teacher.reading(chance.choice(teacher.names))
    teacher.teach(MORE | {"2.md": ["Decimals", "Hundredths", "Tenths"]})

    history = [everything(teacher)]
    for _ in range(14):
        edit_at_random(teacher, chance)
        now = everything(teacher)
        if teacher.course.map_edits.count() == len(history):
            history.append(now)
        assert now == history[-1]
        needs = [(x.first, x.second) for x in now[0].links.values() if x.kind == "prerequisite"]
        assert not circle_in(needs)
        assert len(store._links(teacher.course)) == len(now[0].links)
        assert link.concepts.exists()
    assert len(history) > 5
    for earlier in reversed(history[:-1]):
        changes.undo(teacher.course, changes.last_edit(teacher.course).id)
        assert everything(teacher) == earlier


@pytest.mark.parametrize("shape", [WIDE, NARROW])
def test_boxes_never_overlap_and_lines_run_down(shape):
    for seed in range(20):
        chance = random.Random(seed)
        ids = [str(number) for number in range(chance.randint(2, 40))]
        pairs = (sorted(chance.sample(ids, 2)) for _ in ids)
        edges = list(dict.fromkeys(Edge(*pair, "needs") for pair in pairs))
        layout = lay_out(ids, edges, shape)
        at = layout.corners
        assert all(at[edge.start][1] < at[edge.end][1] for edge in edges)
        for id, (x, y) in at.items():
            assert 0 <= x <= layout.width - shape.width
            row = [other for key, (other, top) in at.items() if top == y and key != id]
            assert len(row) < shape.columns
            assert all(abs(other - x) >= shape.width for other in row)
