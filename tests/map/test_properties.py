import random
from contextlib import suppress
from functools import partial

import pytest

from foke_core.forest.editing import edits, proposals
from foke_core.forest.editing.material import refresh
from foke_core.forest.editing.values import ConceptMap, Refused, circle_in
from foke_lti.courses.map import actions, changes, store, tags
from foke_lti.courses.map.layout import NARROW, WIDE, Edge, lay_out
from foke_lti.learning.models import Link, Reading
from tests.map.support import MORE, material_from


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


@pytest.mark.parametrize("seed", range(3))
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


def random_material(chance):
    """Lessons come and go, change file name, and trade their headings."""
    names = chance.sample("ABCDEFGHIJKL", 12) if chance.random() < 0.2 else list("ABCDEFGHIJKL")
    lessons = {
        f"{number}{chance.choice('aaab')}.md": names[4 * number :][: chance.randint(1, 4)]
        for number in range(3)
        if chance.random() < 0.8
    }
    order = chance.sample(names, 12)
    pairs = (sorted(chance.sample(order, 2), key=order.index) for _ in range(12))
    return material_from(lessons, list(dict.fromkeys(map(tuple, pairs))))


def test_no_rebuild_undoes_an_edit_or_repeats_what_was_decided():
    for seed in range(20):
        chance, map = random.Random(seed), ConceptMap()
        for step in range(8):
            material, deleted = random_material(chance), set(map.deleted)
            named = {id: node.name for id, node in map.nodes.items() if "name" in node.edited}
            own = {id for id, link in map.links.items() if link.by_teacher}
            refresh(map, material)
            for _ in range(proposals.ROUNDS):
                waiting = proposals.propose(map, material.forest, ())
                declined = [each for each in waiting if chance.random() < 0.2]
                proposals.decline(map, material.forest, declined)
            proposals.accept_all(map, material.forest, ())
            refresh(map, material)
            assert proposals.propose(map, material.forest, ()) == [], seed
            assert {id: map.nodes[id].name for id in named} == named
            assert own <= map.links.keys()
            assert not deleted & map.nodes.keys()
            assert not map.refused.keys() & map.links.keys(), seed

            a, b = chance.choices([*map.nodes, ""], k=2)
            for edit, *arguments in chance.sample(
                [
                    (edits.merge, a, b),
                    (edits.move, a, b or None),
                    (edits.describe, a, f"Name {step}", ""),
                    (edits.split, a, f"new {step}", f"Half {step}", []),
                    (edits.link, "prerequisite", a, b),
                    (edits.unlink, chance.choice([*map.links, ""])),
                    (partial(edits.delete, with_parts=step % 2), a),
                ],
                2,
            ):
                with suppress(Refused):
                    edit(trial := map.model_copy(deep=True), *arguments)
                    map = trial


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
