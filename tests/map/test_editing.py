import pytest
from django.utils import timezone

from foke_lti.courses.models import Role
from tests.map.support import LESSONS, Mapper, names_in, refusal, tags_of
from tests.uploads.teacher import Teacher


def read_by(student):
    return names_in(student.course.concepts.filter(id__in=student.readings.values("concept")))


def test_a_concepts_page_has_all_that_the_forest_says(teacher):
    page = teacher.read("map-concept", teacher["Tenths"].id)
    for text in ["About Tenths.", "Builds on Dividing 70% confidence Uses it.", "Figure Tenths"]:
        assert text in page
    assert "Is related to Halves" in page
    assert "On Tenths." in page


def test_merging_passes_everything_on_and_undo_takes_it_back(teacher):
    question = teacher.question("q", "Adding", confirmed=True)
    link, student = teacher.practice("Sums", "Adding"), teacher.reading("Adding")
    before, row = teacher.map, teacher["Adding"].id

    teacher.edit("Adding", "merge", "Halves")
    assert "Adding" not in teacher.names
    assert (tags_of(question), names_in(link.concepts)) == (["Halves"], ["Halves"])
    assert read_by(student) == ["Halves"]
    assert teacher.needs("Dividing") == ["Halves"]
    assert [place["heading"] for place in teacher["Halves"].sources] == ["Halves", "Adding"]

    teacher.undo()
    assert (teacher.map, teacher["Adding"].id) == (before, row)
    assert (tags_of(question), names_in(link.concepts)) == (["Adding"], ["Adding"])
    assert read_by(student) == ["Adding"]


def test_undo_keeps_what_was_done_since(teacher):
    question, student = teacher.question("q", "Adding", confirmed=True), teacher.reading("Adding")
    teacher.edit("Adding", "merge", "Halves")
    teacher.send("question", question.id, concept=teacher["Tenths"].id)
    student.readings.filter(concept=teacher["Halves"]).update(read_at=timezone.now())
    teacher.undo()
    assert (tags_of(question), read_by(student)) == (["Tenths"], ["Adding", "Halves"])


def test_a_merge_says_which_link_would_have_gone_in_a_circle(teacher):
    teacher.edit("Dividing", "merge", "Halves")
    assert "leaving out “Adding” before “Halves”" in teacher.read("map")
    assert (teacher.needs("Halves"), teacher.needs("Tenths")) == ([], ["Halves"])


def test_a_split_takes_the_ticked_questions_and_shares_practice_and_readings(teacher):
    moved, left = teacher.question("moved", "Adding"), teacher.question("left", "Adding")
    link, student = teacher.practice("Sums", "Adding"), teacher.reading("Adding")
    teacher.edit("Adding", "split", name="Taking away", question=moved.id, passage="2 1.md")
    assert teacher.names[2:5] == ["Adding", "Taking away", "Dividing"]
    assert (tags_of(moved), tags_of(left)) == (["Taking away"], ["Adding"])
    assert names_in(link.concepts) == read_by(student) == ["Adding", "Taking away"]
    assert (teacher.needs("Taking away"), teacher["Taking away"].section) == (["Halves"], 2)

    teacher.send("question", left.id, concept=teacher["Taking away"].id)
    later = teacher.practice("Later", "Taking away")
    teacher.undo()
    assert tags_of(moved) == tags_of(left) == names_in(later.concepts) == ["Adding"]
    assert [q.name for q in teacher.course.questions.filter(confirmed=True)] == ["left"]


def test_deleting_needs_an_heir_for_practice(teacher):
    question = teacher.question("q", "Tenths", confirmed=True)
    link, student = teacher.practice("Places", "Tenths"), teacher.reading("Tenths")
    assert "“Places”" in refusal(teacher.edit("Decimals", "delete", with_parts="on"))
    assert "stays on" in refusal(teacher.edit("Decimals", "delete", "Rounding", with_parts="on"))

    teacher.edit("Decimals", "delete", "Halves", with_parts="on")
    assert teacher.names == LESSONS["1.md"]
    assert tags_of(question) == names_in(link.concepts) == ["Halves"]
    assert read_by(student) == []
    teacher.undo()
    assert tags_of(question) == names_in(link.concepts) == read_by(student) == ["Tenths"]


def test_without_an_heir_a_confirmed_question_is_tagged_afresh(teacher):
    question = teacher.question("q", "Decimals", confirmed=True)
    teacher.edit("Decimals", "delete")
    assert teacher["Tenths"].parent is None
    assert not teacher.course.questions.get().confirmed
    teacher.undo()
    assert teacher.course.questions.get().confirmed
    assert tags_of(question) == ["Decimals"]


def test_undo_spares_an_added_concept_that_is_now_in_use(teacher):
    teacher.send("map-add", name="Thirds", other=teacher["Fractions"].key)
    question = teacher.question("q", "Thirds", confirmed=True)
    teacher.undo()
    assert "Kept “Thirds”" in teacher.read("map")
    assert (tags_of(question), teacher["Thirds"].parent.name) == (["Thirds"], "Fractions")


def test_a_second_click_on_undo_takes_back_nothing(teacher):
    teacher.edit("Halves", "rename", name="Halving")
    teacher.edit("Adding", "move", "Decimals")
    edit = teacher.course.map_edits.latest("id").id
    teacher.send("map-undo", edit=edit)
    assert "nothing was undone" in refusal(teacher.send("map-undo", edit=edit))
    assert teacher.names[:3] == ["Fractions", "Halving", "Adding"]


def test_a_cycle_is_refused_with_its_steps(teacher):
    assert refusal(teacher.edit("Halves", "link", "Dividing", how="needs")).startswith(
        "“Halves” cannot build on “Dividing”, because “Dividing” builds on “Adding”, "
        "and “Adding” builds on “Halves”."
    )
    assert "circle" in refusal(teacher.edit("Fractions", "move", "Halves"))
    assert "already has “Adding”" in refusal(teacher.edit("Halves", "rename", name=" adding"))
    assert not teacher.course.map_edits.exists()


def test_order_and_passages_can_be_chosen(teacher):
    teacher.send("map-shift", key=teacher["Decimals"].key, earlier="")
    assert teacher.names == LESSONS["2.md"] + LESSONS["1.md"]
    teacher.edit("Halves", "material", passage=["2 2.md", "9 2.md", "x", "1 gone.md"])
    assert (teacher["Halves"].lesson.name, teacher["Halves"].section) == ("2.md", 2)
    assert [resource["title"] for resource in teacher["Halves"].resources] == ["Rounding"]


def test_gaps_and_search(teacher):
    teacher.question("q", "Halves")
    teacher.send("map-add", name="<b>Thirds</b>", definition="Not halves.")

    def found(query):
        page = teacher.client.get(f"{teacher.visit.url('map')}?{query}").text
        return page.partition("Concepts found")[2]

    assert "&lt;b&gt;Thirds" in found("lacks=material")
    assert "Adding" not in found("lacks=material")
    assert "Adding</a>" in found("lacks=questions")
    assert "Fractions</a>" not in found("lacks=questions")
    assert 0 < found("words=HALV").index("Halves</a>") < found("words=HALV").index("Thirds")


@pytest.mark.parametrize(
    "action", ["rename", "move", "merge", "split", "delete", "link", "material"]
)
def test_only_its_own_teacher_reaches_an_edit(teacher, action):
    def status(person):
        address = person.visit.url("map-edit", teacher["Halves"].id, action)
        return person.client.get(address).status_code

    people = [teacher, Mapper(), Teacher(teacher.course, Role.STUDENT)]
    assert list(map(status, people)) == [200, 404, 403]
