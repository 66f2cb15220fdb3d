import re

from tests.support.people import text_of


def first_step(person):
    person.member.refresh_from_db()
    return person.member.path.steps[0]


def practise(room, person, link, times):
    for _ in range(times):
        person.answer(person.get("set-practice", link.id), re.compile("No"))
    room.settle()


def test_one_click_puts_practice_on_the_paths_of_those_who_need_it(room):
    concept, teacher = room.concepts[0], room.teacher
    weak, strong, new = room.student("Weak"), room.student("Strong", 1, 1), room.student("New", 0)
    # These earlier answers must not finish the extra practice.
    for _ in range(4):
        weak.answer(weak.get("practise", concept.id), re.compile("No"))
    room.settle()
    assert "Assign practice to 1 student" in teacher.read("overview")
    for _ in range(2):
        teacher.post("assign", {}, concept.id)
    room.settle()
    link = room.course.links.get()
    assert first_step(weak)["title"] == "Extra practice: Concept 0"
    assert "Your teacher chose this for you" in weak.read("path")
    for other in (strong, new):
        assert "Extra practice" not in other.read("path")
        assert other.status("set-practice", link.id) == 404
    assert "Assign practice" not in teacher.read("overview")
    assert "Extra practice" not in teacher.read("grades")

    assert "About 4 min to go" in weak.read("set-practice", link.id)
    practise(room, weak, link, 2)
    assert "About 1 min to go" in weak.read("set-practice", link.id)
    assert "0 of 1 have finished" in teacher.read("overview")
    practise(room, weak, link, 1)
    assert "1 of 1 have finished" in teacher.read("overview")
    assert "Extra practice" not in weak.read("path")
    (row,) = teacher.get("class-concept", concept.id).xpath("//tr[th/a='Weak']")
    assert text_of(row).endswith("Finished")

    teacher.post("assign", {}, concept.id)
    room.settle()
    assert first_step(weak)["title"] == "Extra practice: Concept 0"
    teacher.post("assign", {"withdraw": ""}, concept.id)
    assert "Extra practice" not in weak.read("path")


def test_private_questions_are_not_assigned(room):
    room.student("Weak", 0, 0)
    room.course.questions.update(is_open=False)
    room.settle()
    assert "needs a question that is open to students" in room.teacher.read("overview")
    room.teacher.post("assign", {}, room.concepts[0].id)
    assert not room.course.links.exists()
