import random
from graphlib import TopologicalSorter

import pytest

from foke_core.forest.build import build_forest
from foke_core.forest.headings import role_of
from foke_core.forest.names import name_key, qualified, topic_name
from foke_core.forest.search import PassageIndex
from foke_core.forest.values import Forest
from tests.support.engine import encoder, lesson, sample_forest, sample_lessons

BODY = "repeats a block of code many times, and each pass through the block is called an iteration."


def test_the_sample_course_reads_as_its_teacher_wrote_it():
    forest = sample_forest()
    named = {concept.name: concept for concept in forest.concepts}
    centre = [c.name for c in forest.concepts if c.parent == named["The centre of data"].id]
    assert (len(named), centre) == (24, ["Mean", "Median", "Outliers and skew"])
    assert named["Mean"].definition.startswith("The mean of a set of numbers is")
    assert named["Z-scores"].definition.startswith("A z-score")
    links = {(link.before, link.after) for link in forest.prerequisites}
    chain = [named[name].id for name in ("Mean", "Variance and standard deviation", "Z-scores")]
    assert {tuple(chain[:2]), tuple(chain[1:])} <= links


def links_among(forest, ids):
    return {
        (p.before, p.after, p.confidence)
        for p in forest.prerequisites
        if {p.before, p.after} <= ids
    }


@pytest.mark.parametrize("seed", range(4))
def test_trees_come_and_go_without_cycles_or_changes_to_the_others(seed):
    chance = random.Random(seed)
    # Without numbers, each shuffle is a new teaching order.
    lessons = [d.model_copy(update={"name": d.name[3:]}) for d in sample_lessons()]
    previous = Forest()
    for _ in range(5):
        forest = build_forest(chance.sample(lessons, chance.randint(1, 6)), encoder(), previous)
        staying = previous.versions.keys() & forest.versions.keys()
        old, new = (
            {c.id: c for c in one.concepts if c.sources[0].lesson in staying}
            for one in (previous, forest)
        )
        assert old == new
        assert links_among(previous, old.keys()) == links_among(forest, old.keys())
        known = {c.id for c in forest.concepts} | forest.versions.keys()
        sorter = TopologicalSorter()
        for link in forest.prerequisites + forest.lesson_prerequisites:
            assert {link.before, link.after} <= known
            assert 0 < link.confidence <= 1
            assert link.reason
            sorter.add(link.after, link.before)
        sorter.prepare()
        previous = forest


def test_headings_that_differ_in_a_small_word_are_different_concepts():
    text = f"# Loops\n## For loops\nA for loop {BODY}\n## While loops\nA while loop {BODY}"
    forest = build_forest([lesson("loops.md", text)], encoder())
    assert [concept.name for concept in forest.concepts] == ["Loops", "For loops", "While loops"]


def test_lessons_with_next_to_nothing_in_them():
    assert build_forest([], encoder()) == Forest()
    lessons = [
        lesson("a.md", "# Tides"),
        lesson("b.md", "42"),
        lesson("c.md", "潮汐是海水的涨落。"),
    ]
    assert len(build_forest(lessons, encoder()).concepts) == 3
    assert PassageIndex(lessons[:1], encoder()).search("tides", 3).passages == []


def test_names():
    assert topic_name("2.3 The Law of Large Numbers (cont.)") == "Law of Large Numbers"
    assert topic_name("Slicing with :") == "Slicing with :"
    assert [role_of(h) for h in ("Summary", "References", "Example 2", "• A point")] == [
        "overview",
        "aside",
        "sequel",
        "sequel",
    ]
    assert name_key("The Cells") == name_key("cell")
    assert name_key("C++") != name_key("C#")
    assert qualified("Solve Problems", "Solve Problems with Ratios") == "Solve Problems (Ratios)"


def test_search_finds_the_passage_and_knows_what_is_not_covered():
    index = PassageIndex(sample_lessons(), encoder())
    found = index.search("How do I find the middle value?", 1)
    assert (found.passages[0][0].heading, found.covered) == ("The median", True)
    assert not index.search("Who painted the Mona Lisa?", 1).covered


def test_search_looks_only_in_the_nearest_trees(monkeypatch):
    monkeypatch.setattr("foke_core.forest.search.TREES_SEARCHED", 1)
    found = PassageIndex(sample_lessons(), encoder()).search("independent events", 50)
    assert {passage.lesson for passage, _ in found.passages} == {"05-probability.md"}
