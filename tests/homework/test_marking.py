import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from foke_lti.homework import handing_in, suggestions
from foke_lti.homework.assignments import save_homework
from foke_lti.homework.models import Mark
from foke_lti.homework.releasing import adopt
from foke_lti.learning.models import Evidence
from foke_lti.lms.models import Delivery
from tests.homework.support import CODE, ESSAY, hand_in, homework_in, mark, people, run, send
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db


def suggest(homework, student, points, **more):
    """As a worker leaves it."""
    suggestion = {"scores": {"overall": points}, "model": "m", "version": "v1"}
    homework.submissions.filter(member=student.member).update(suggestion=suggestion, **more)


def note(text, quote=""):
    return {"kind": "improve", "text": text} | ({"quote": quote} if quote else {})


def evidence(student):
    rows = student.member.evidence.filter(superseded=False).order_by("activity")
    return [*rows.values_list("activity", "score")]


def test_nothing_goes_out_before_release_and_the_record_says_who_and_from_what():
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(student, homework, "<script>alert(1)</script>")
    drafted = [{"criterion": "overall", "notes": [note("Name the area."), note("Nonsense.")]}]
    suggest(homework, student, 6.25, feedback=drafted)
    page = teacher.get("submission", homework.pk, student.member.id)
    assert "<script>alert(1)</script>" in text_of(page)
    suggest(homework, student, 1)  # too late for this teacher to have seen
    assert send(teacher, page, "@id='marking'", mark="11").find_class("errorlist")
    first_note = page.xpath("//*[@name='note']/@value")[0]
    listed = send(teacher, page, "@id='marking'", mark="7.25", comment="Say more.", note=first_note)
    assert "on 1 of your 1 mark. Mean gap 1.0; it runs 1.0 low" in text_of(listed)
    run()
    for seen in (student.read("my-homework", homework.pk), student.read("my-homeworks")):
        assert not any(word in seen for word in ("7.25", "6.25", "Say more"))
    assert not Delivery.objects.exists()
    assert not Evidence.objects.exists()

    colleague = Person(teacher.course, "teacher")
    send(colleague, colleague.get("homework", homework.pk), ".//*[@name='up_to']")
    seen = student.read("my-homework", homework.pk)
    assert "7.25 / 10 Say more." in seen
    assert ("Name the area." in seen, "Nonsense." in seen) == (True, False)
    sent = Delivery.objects.values_list("score", "comment").get()
    assert sent == (0.725, "Say more.\n\nName the area.")
    assert evidence(student) == [(homework.link.title, 0.725)]
    kept = Mark.objects.get()
    assert (kept.model, kept.prompt_version, kept.suggested_score) == ("m", "v1", 0.625)
    assert (kept.marked_by, kept.released_by) == (teacher.member, colleague.member)
    assert kept.drafted_feedback == drafted


def test_a_mark_is_never_given_on_work_or_over_a_mark_that_the_teacher_has_not_seen():
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(student, homework, "First try")
    page = teacher.get("submission", homework.pk, student.member.id)
    hand_in(student, homework, "Second try")
    page = send(teacher, page, "@id='marking'", mark="2", comment="Too short.", release="on")
    assert all(words in text_of(page) for words in ("just revised", "Too short.", "Second try"))
    listed = mark(Person(teacher.course, "teacher"), homework, student, mark="5")
    assert "marked elsewhere" in text_of(send(teacher, page, "@id='marking'", release="on"))

    hand_in(student, homework, "Third try")
    assert teacher.post(
        "release-marks", {"up_to": listed.xpath("//*[@name='up_to']/@value")}, homework.pk
    )
    assert not Delivery.objects.exists()


def test_the_doubtful_come_first_and_a_group_shares_a_mark_but_no_quote():
    homework = homework_in()
    teacher, *students = people(homework, 5)
    for number, (student, doubt) in enumerate(zip(students, (0.1, 0.9, 0.5, 0.4, 0), strict=True)):
        hand_in(student, homework, f"Words {number}")
        own = [{"criterion": "overall", "notes": [note("Go on.", f"Words {number}")]}]
        suggest(
            homework, student, 5, doubt=doubt, feedback=own, group=1 if 0 < number < 4 else None
        )
    homework.submissions.filter(text="Words 4").update(teaches=0)
    page = teacher.get("mark-next", homework.pk)
    assert page.findtext(".//h1") == "Student 4"
    page = send(teacher, page, "@id='marking'", later="on")
    assert page.findtext(".//h1") == "Student 1"
    like, _unlike = page.xpath("//*[@name='similar']/@value")
    page = send(teacher, page, "@id='marking'", mark="3", similar=like, release="on")
    assert page.findtext(".//h1") == "Student 3"
    sent = dict(Delivery.objects.values_list("user_id", "comment"))
    assert sent == {students[n].member.user_id: f"“Words {n}” Go on." for n in (1, 2)}


def test_suggestions_are_released_in_bulk_as_shown_at_a_cost_that_does_not_grow():
    def release_for(size):
        homework = homework_in()
        teacher, *students = people(homework, size)
        for student in students:
            handing_in.hand_in(homework, student.member, "Words")
            suggest(homework, student, 8)
        with CaptureQueriesContext(connection) as queries:
            offers = teacher.get("homework", homework.pk).xpath("//*[@name='offer']/@value")
            teacher.get("mark-next", homework.pk)
            homework.submissions.update(suggestion=None)
            teacher.post("release-marks", {"offer": [*offers[1:], "forged"]}, homework.pk)
        run()
        assert [*homework.link.column.deliveries.values_list("score")] == [(0.8,)] * (size - 1)
        assert "FOKE was within" not in teacher.read("homework", homework.pk)
        return len(queries)

    assert release_for(3) == release_for(9)


def test_an_appeal_waits_for_an_answer():
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(student, homework, "Words")
    work = homework.submissions.get()
    student.post("my-work", {"appeal": "on", "reason": "Too soon."}, work.id)
    mark(teacher, homework, student, mark="3", release="on")
    assert "Nothing is waiting" in teacher.read("inbox")
    page = student.get("my-homework", homework.pk)
    send(student, page, ".//*[@name='reason']", reason="I named the boundary.")
    assert "I named the boundary." in teacher.read("inbox")
    page = teacher.get("mark-next", homework.pk)
    assert "I named the boundary." in text_of(page)
    assert "what you decided" in text_of(send(teacher, page, "@id='marking'", mark="5"))
    send(teacher, page, "@id='marking'", mark="5", reply="You did.")
    assert "Your teacher: You did." in student.read("my-homework", homework.pk)
    assert [*work.marks.values_list("score", flat=True)] == [0.3, 0.5]
    assert Delivery.objects.get().score == 0.5


def test_a_rubrics_linked_criteria_are_the_evidence_in_place_of_the_whole():
    homework = homework_in(task=ESSAY)
    teacher, student, waiting = people(homework, 2)
    area = teacher.course.concepts.create(key="area", name="Area")
    for each, release in ((student, {"release": "on"}), (waiting, {})):
        hand_in(each, homework, "Area feeds sheep.")
        mark(teacher, homework, each, mark="3", mark1="1.5", mark2="0", **release)
    assert "9 / 18" in student.read("my-homework", homework.pk)
    assert evidence(student) == [("Fences", 0.5)]

    def edit(**fields):
        page = send(teacher, teacher.get("rubric", homework.pk), ".//fieldset", **fields)
        run()
        return text_of(page)

    assert "Begin “Good” with its points" in edit(**{"form-0-levels": "Good"})
    assert "same name" in edit(**{"form-0-name": "Evidence"})
    edit(**{"form-0-concept0": area.id})
    assert evidence(student) == [("Fences: Argument", 1)]
    assert student.member.evidence.get(superseded=False).question.tags.get().concept == area
    edit(**{"form-3-name": "Style", "form-3-levels": "1,5 pts - Fine: reads well\n0 Poor"})
    assert "1 to mark, 0 to release, 1 released" in teacher.read("homework", homework.pk)
    assert "9 / 18" in student.read("my-homework", homework.pk)
    adopt(homework, student.member.id, 0.25)
    assert evidence(student) == [("Fences", 0.25)]


def test_a_rubric_with_new_weights_loses_no_mark_and_renames_no_level():
    homework = homework_in(task=ESSAY)
    teacher, student, waiting = people(homework, 2)
    for each, release in ((student, {"release": "on"}), (waiting, {})):
        hand_in(each, homework, "Area feeds sheep.")
        mark(teacher, homework, each, mark="3", mark1="1", mark2="0", comment="Mine.", **release)
    levels = {"form-0-levels": "9 Superb\n3 Feeble"}
    send(teacher, teacher.get("rubric", homework.pk), ".//fieldset", **levels)
    assert "Feeble" not in text_of(
        student.get("my-homework", homework.pk).get_element_by_id("live")
    )
    assert "1 to mark, 0 to release" in teacher.read("homework", homework.pk)
    assert "rubric has changed" in teacher.read("submission", homework.pk, waiting.member.id)
    mark(teacher, homework, waiting)
    again = Mark.objects.get(submission__member=waiting.member)
    assert ([*again.scores.values()], again.comment) == ([9, 1, 0], "Mine.")


def test_no_suggestion_is_offered_in_old_points_or_for_work_that_was_read_in_part():
    homework = homework_in(task=CODE)
    teacher, *students = people(homework, 2)
    for student in students:
        hand_in(student, homework, "double = abs")
    homework.submissions.update(run={"state": "ran", "results": [{"outcome": "pass"}]})
    homework.submissions.filter(member=students[0].member).update(problem="A file is missing.")
    suggestions.suggest.function(homework.pk)
    assert teacher.read("homework", homework.pk).count("Suggested 10") == 1
    save_homework(homework, title="Double", points=20)
    assert "Suggested" not in teacher.read("homework", homework.pk)


def test_an_essays_suggestion_is_never_called_sure_and_says_what_it_rests_on():
    homework = homework_in(task=ESSAY)
    teacher, student = people(homework)
    hand_in(student, homework, "Area feeds sheep.")
    homework.submissions.update(suggestion={"scores": dict.fromkeys(homework.out_of, 2)}, doubt=0)
    listed = teacher.get("homework", homework.pk)
    assert "Suggested 12 By writing only" in text_of(listed)
    assert not listed.xpath("//*[@data-sure]")
    assert "cannot tell whether the essay is right" in teacher.read("mark-next", homework.pk)


def test_an_imported_rubric_is_copied_with_what_an_lms_allows_made_markable():
    homework = homework_in(task=ESSAY)
    (teacher,) = people(homework, 0)
    levels = [{"points": 5, "name": "Full\nmarks"}]
    criteria = [{"name": "Ideas", "levels": levels}] * 2 + [{"name": "Note", "levels": []}]
    row = teacher.course.rubrics.create(name="R", content={"name": "R", "criteria": criteria})
    page = teacher.open(f"{teacher.visit.url('rubric', homework.pk)}?copy=file-{row.id}")
    send(teacher, page, ".//fieldset")
    assert type(homework).objects.get().out_of == {"Ideas": 5, "Ideas (2)": 5}
