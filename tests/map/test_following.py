"""How the map follows the material."""

from foke_lti.courses import forest
from tests.map.support import LESSONS, MORE, NEEDS, material_from, refusal, tags_of

ALL = [name for names in MORE.values() for name in names]


def test_an_untouched_map_follows_each_upload(teacher):
    rows = list(teacher.course.concepts.values_list("id", flat=True))
    teacher.teach(MORE)
    assert (teacher.names, teacher.proposed) == (ALL, [])
    assert list(teacher.course.concepts.values_list("id", flat=True))[:7] == rows

    question = teacher.question("q", "Tenths", confirmed=True)
    teacher.teach({"1.md": MORE["1.md"], "3.md": MORE["3.md"]})
    assert teacher.names == [*MORE["1.md"], "Decimals", "Tenths", *MORE["3.md"]]
    assert (tags_of(question), teacher["Tenths"].sources) == (["Tenths"], [])


def test_once_students_use_it_new_material_is_proposed(teacher):
    teacher.reading("Halves")
    teacher.teach(MORE | {"2.md": ["Decimals", "Hundredths", "Tenths"]})
    assert teacher.names == ALL[:7]
    assert "suggests 3 changes" in teacher.read("map")
    assert teacher.proposed == [
        "Add “Hundredths” in “Decimals”",
        "Add “Percentages”",
        "Remove “Rounding”",
    ]
    # Students are sent to the right section meanwhile.
    assert (teacher["Tenths"].section, teacher["Rounding"].lesson) == (2, None)

    teacher.decide("accept", "Percentages")
    assert teacher.needs("Percentages") == ["Decimals"]
    teacher.decide("accept")
    assert teacher.names[4:] == ["Decimals", "Hundredths", "Tenths", "Percentages", "Discounts"]
    teacher.undo()
    assert len(teacher.proposed) == 2


def test_a_rebuild_undoes_no_edit(teacher):
    teacher.edit("Halves", "rename", name="Halving", definition="Mine.")
    teacher.edit("Rounding", "delete")
    teacher.edit("Dividing", "merge", "Adding")
    teacher.edit("Tenths", "move", "Fractions")
    teacher.send("map-unlink", link="prerequisite 1.md/Fractions 2.md/Decimals")
    teacher.send("map-unlink", link="related 1.md/Halves 2.md/Tenths")
    edited = teacher.map
    assert len(edited.refused) == 2
    teacher.teach(LESSONS)
    assert (teacher.map, teacher.proposed) == (edited, [])

    # Nor do the same lessons under other file names.
    teacher.teach({f"new-{name}": headings for name, headings in LESSONS.items()})
    assert (teacher.proposed, teacher.map.links) == ([], edited.links)
    assert teacher.names == ["Fractions", "Halving", "Adding", "Tenths", "Decimals"]
    assert [s["lesson"] for s in teacher["Adding"].sources] == ["new-1.md", "new-1.md"]


def test_what_was_declined_stays_away(teacher):
    teacher.edit("Halves", "rename", name="Halving")
    revised = MORE | {"2.md": ["Decimals", "Tenths"]}
    needs = [*NEEDS[1:], ("Halves", "Dividing")]
    teacher.teach(revised, needs)
    verbs = [line.partition(" “")[0] for line in teacher.proposed]
    assert verbs == ["Add", "Remove", "Remove link", "Add link"]
    names, links = teacher.names, teacher.map.links.keys()
    teacher.decide("decline")
    teacher.teach(revised | {"3.md": ["Percentages", "Interest"]}, needs)
    assert (teacher.proposed, teacher.names, teacher.map.links.keys()) == ([], names, links)


def test_no_link_is_proposed_against_the_teachers(teacher):
    teacher.edit("Halves", "link", "Rounding", how="needs")
    teacher.teach(LESSONS, [*NEEDS, ("Tenths", "Rounding")])
    assert teacher.proposed == []


def test_accepting_all_takes_only_what_was_seen(teacher):
    teacher.reading("Halves")
    teacher.teach(MORE)
    (seen,) = teacher.get("map-proposed").xpath("//*[@name='revision']/@value")
    teacher.teach({"3.md": MORE["3.md"]})
    assert "different now" in refusal(teacher.send("map-proposed", accept="all", revision=seen))
    assert teacher.names == ALL[:7]


def test_a_teachers_own_concept_is_taught_by_a_later_lesson(teacher):
    teacher.send("map-add", name="discounts", definition="Mine.")
    teacher.teach(MORE)
    teacher.decide("accept")
    assert teacher.names[7:] == ["Percentages", "discounts"]
    assert teacher["discounts"].lesson.name == "3.md"


def test_a_new_heading_over_the_same_words_is_a_new_name(teacher):
    question = teacher.question("q", "Rounding", confirmed=True)
    teacher.edit("Rounding", "rename", name="Rounding", definition="My own words.")
    revised = material_from(LESSONS | {"2.md": ["Decimals", "Tenths", "Estimating"]})
    revised.forest.concepts[-1].definition = "About Rounding."
    forest.take_up(forest.Change(teacher.course), revised)
    assert teacher.proposed == ["Revise “Rounding”"]
    assert [place["heading"] for place in teacher["Rounding"].sources] == ["Estimating"]
    teacher.decide("accept", "Rounding")
    assert tags_of(question) == ["Estimating"]
