from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from foke_core.content.document import Document, Section
from foke_core.content.question import Question
from foke_core.formats.banks.building import true_false
from foke_lti.courses import material
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.learning import summaries
from foke_lti.learning.models import Summary
from tests.support.course import HOMEWORK
from tests.support.people import Person, text_of
from tests.teaching.conftest import table_of


def test_what_to_reteach_comes_with_its_basis_its_mistake_and_its_slide(room):
    slides = [Section(heading=f"Part {n}", level=1, html="Text", page=n + 5) for n in range(3)]
    deck = Document(name="deck.pptx", title="Deck", sections=slides, page_unit="slide")
    material.save_lessons(room.course, [deck])
    room.course.concepts.filter(key="c1").update(lesson=room.course.lessons.get(), section=2)
    weak = [room.student(w, 0, 0, concept=1, wrong=w) for w in ("Maybe", "Maybe", "No")]
    room.student("Strong", 1, 1, 1, concept=1)
    room.student("New", 0, concept=1, wrong="Perhaps")
    for person in weak[:2]:
        room.answers(person, 0, 0, concept=2)
    room.answers(weak[0], 0, 0, concept=3)
    # Most need work on this one, but the class left it a month ago.
    for n in range(4):
        room.student(f"Earlier {n}", 0, 0, concept=0, days_ago=30)
    room.settle()

    cards = [text_of(card) for card in room.teacher.get("overview").xpath("//article")]
    assert [card[:9] for card in cards] == ["Concept 1", "Concept 2", "Concept 3"]
    assert "3 of 4 need work on this. This rests on the 4 students of 9" in cards[0]
    assert "Is it 4? 2 students answered Maybe The right answer: Yes" in cards[0]
    assert "Deck: Part 2 Slide 7" in cards[0]
    assert "No two students gave the same one" in cards[2]


def test_fokes_own_words_for_an_answer_are_in_the_teachers_language_and_an_authors_are_not(room):
    students = [room.student(name, 0, 0, wrong="False") for name in "AB"]
    room.answers(students[0], 0, concept=1, wrong="I do not know this yet")
    version = students[0].member.evidence.earliest("id").version
    truth = Question(key="t", name="T", type="true-false", text="So?", parts=[true_false(True)])
    version.content = truth.model_dump(mode="json")
    version.save()
    room.settle()
    teacher, student = Person(room.course, "teacher", launch_language="es"), students[0].member.id
    rows = table_of(teacher.post("student", {"csv": ""}, student))[1:]
    unknown, *others = [row[3] for row in rows]
    assert ("know" not in unknown, sorted(others)) == (True, ["False", "Falso"])
    assert all(f": {row[3]}" in teacher.read("student", student) for row in rows)
    assert "Falso" in teacher.read("overview")


def test_each_student_is_in_one_list_at_most_and_a_click_from_their_answers(room):
    room.student("Stuck", 0, 0, 0)
    room.student("Stuck and gone", 0, 0, 0, days_ago=9)
    room.student("Never came")
    room.student("Just begun", 1)
    room.answers(room.student("Fine", 1, 1, 1, 0), 1, 1, concept=1)
    homework = save_homework(new_homework(room.course), **HOMEWORK)
    homework.submissions.create(member=room.student("Writer").member, text="So.")
    room.report(room.student("Examined").member, 0, 0, hidden=True)
    room.settle()

    page = room.teacher.get("overview")
    listed = {
        kind: page.xpath(f"//section[@aria-labelledby='{kind}']//li/a")
        for kind in ("stuck", "inactive", "unknown")
    }
    assert {kind: [link.text for link in links] for kind, links in listed.items()} == {
        "stuck": ["Stuck"],
        "inactive": ["Stuck and gone", "Never came"],
        "unknown": ["Examined", "Just begun", "Writer"],
    }
    for kind in listed:
        assert "Is it 0?" in text_of(room.teacher.open(listed[kind][0].get("href")))
    (_, row) = table_of(room.teacher.post("attention", {"csv": ""}, "stuck"))
    assert (row[0], row[2], row[4]) == ("Stuck", "3", "Concept 0")


def test_trends_show_each_week_as_it_stood(room):
    student = room.student("Rising", 0, 0, days_ago=10)
    for question in (2, 3):
        room.report(student.member, question, 1)
    room.student("Late", 1, concept=1)
    room.settle()
    _, then, now = table_of(room.teacher.post("trends", {"csv": ""}))
    assert (then[1:3], now[1:3]) == (["1", "2"], ["2", "3"])
    _, first, second = table_of(room.teacher.post("class", {"csv": ""}))
    value = round(100 * student.member.masteries.get().value)
    assert first[-2:] == [str(value), str(value - int(then[3]))]
    assert int(first[-1]) > 0
    assert second[-1] == ""


def test_summaries_follow_answers_time_and_the_map(room, monkeypatch):
    monkeypatch.setattr(summaries, "BATCH", 1)
    one, _ = room.student("One", 0, 0), room.student("Two", 1, 1, concept=1)
    room.settle()
    assert Summary.objects.count() == 2
    assert not summaries.catch_up(room.course)
    Summary.objects.update(made_at=room.now - timedelta(days=1))
    assert summaries.outdated(room.course.students()).count() == 2

    poll = room.teacher.client.get(room.teacher.visit.url("class"), headers={"HX-Target": "live"})
    assert "Adding up" not in poll.text
    assert "Adding up" in room.teacher.read("class")

    room.answers(one, 1, 1, 1, 1, concept=0)
    room.settle()
    assert "Nothing needs reteaching" in room.teacher.read("overview")
    room.course.concepts.filter(key="c0").update(removed=True)
    assert [row[1] for row in table_of(room.teacher.post("class", {"csv": ""}))[1:]] == [
        "Concept 1"
    ]


def test_tables_follow_the_chosen_group_and_their_text_is_no_formula(room):
    room.course.concepts.filter(key="c0").update(name="@SUM(A1)")
    inside = room.student("=cmd()", 0, 0, 0, wrong="-1+1")
    room.student("Outside", 0, 0, 0)
    group = room.group("+Lab", inside)
    room.settle()
    for back, goes in (("https://example.com/", room.teacher.visit.root), (None, None)):
        here = room.teacher.visit.url("heat-map")
        sent = room.teacher.post("choose-group", {"group": group.id, "back": back or here})
        assert sent["Location"] == (goes or here)
    for name, *arguments in (
        ["heat-map"],
        ["roster"],
        ["attention", "stuck"],
        ["class-concept", room.concepts[0].id],
        ["student", inside.member.id],
        ["class"],
    ):
        assert "Outside" not in room.teacher.read(name, *arguments)
        cells = sum(table_of(room.teacher.post(name, {"csv": ""}, *arguments)), [])
        assert "Outside" not in cells
        assert any(cell.startswith("'") for cell in cells), name
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells), name


def test_queries_do_not_grow_with_the_class(room):
    concept, counts = room.concepts[0].id, []
    pages = [["overview"], ["inbox"], ["class"], ["heat-map"], ["trends"], ["roster"], ["groups"]]
    pages += [["class-concept", concept], ["attention", "stuck"], ["attention", "inactive"]]
    homework = save_homework(new_homework(room.course), **HOMEWORK)
    for size in (2, 5):
        people = [room.student(f"S{size}{n}", 0, 0, 0) for n in range(size)]
        for person in people:
            homework.submissions.create(member=person.member, text="So.", current=True)
        room.group(f"Of {size}", *people, room.student(f"Away {size}"))
        room.settle()
        counts.append([])
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert room.teacher.status(*page) == 200
            counts[-1].append(len(queries))
    assert counts[0] == counts[1]
    assert max(counts[1]) <= 60
