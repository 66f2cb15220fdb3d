import hashlib
import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from foke_core.content.errors import BadFile
from foke_lti.homework import feedback, files
from foke_lti.homework.assignments import save_homework
from foke_lti.homework.changes import difference
from foke_lti.homework.deadlines import closed_to, own_due_dates, position_of
from foke_lti.tutor.graded import open_work
from tests.homework.support import CODE, ESSAY, SQUARE, hand_in, homework_in, mark, people, send
from tests.support.people import text_of

pytestmark = pytest.mark.django_db


def days(count):
    return timezone.now() + timedelta(days=count)


def extend(teacher, homework, student, **fields):
    typed = {name: f"{at:%Y-%m-%dT%H:%M}" for name, at in fields.items() if name.endswith("_at")}
    sent = {"member": student.member.id, "extra_attempts": 0} | fields | typed
    assert teacher.post("extensions", sent, homework.pk).status_code == 303


def test_late_work_is_flagged_until_it_closes_and_an_extension_is_one_students():
    homework = homework_in(due_at=days(-2), closes_at=days(1))
    teacher, late, extended = people(homework, 2)
    assert "after the due date" in text_of(hand_in(late, homework, "Late."))
    assert "Student 0 Late" in teacher.read("homework", homework.pk)

    stale = late.get("my-homework", homework.pk)
    homework.closes_at = days(-1)
    homework.save()
    assert not open_work(late.member)
    refused = send(late, stale, ".//*[@name='text']", text="Too late.")
    assert "This has closed" in text_of(refused)
    assert homework.drafts.get(member=late.member).text == "Too late."

    extend(teacher, homework, extended, due_at=days(3))
    assert (closed_to(late.member), closed_to(extended.member)) == ([homework.pk], [])
    assert [*own_due_dates(extended.member)] == [homework.pk]
    assert open_work(late.member)[0].answers == [homework.reference]
    assert "after the due date" not in text_of(hand_in(extended, homework, "In time."))
    assert [*homework.submissions.values_list("text", flat=True)] == ["In time.", "Late."]


def test_only_new_work_that_is_handed_in_uses_an_attempt():
    homework = homework_in(attempts=2)
    teacher, student = people(homework)
    assert "not handed in yet" in text_of(hand_in(student, homework, "A draft.", check="on"))
    assert "Nothing has been handed in" in teacher.read("homework", homework.pk)
    hand_in(student, homework, "One.")
    assert "1 of 2 attempts used" in text_of(hand_in(student, homework, "One."))
    assert "used all your attempts" in text_of(hand_in(student, homework, "Two."))
    assert student.post("my-homework", {"text": "Three."}, homework.pk).status_code == 422
    extend(teacher, homework, student, extra_attempts=1)
    hand_in(student, homework, "Three.")
    assert homework.submissions.get(current=True).text == "Three."


def test_a_released_mark_ends_revising_until_an_extension_and_stands_meanwhile():
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(student, homework, "One.")
    mark(teacher, homework, student, mark="4", release="on")
    assert "marked this already" in student.post("my-homework", {"text": "Two."}, homework.pk).text
    extend(teacher, homework, student)
    assert "earlier version was marked 4 / 10" in text_of(hand_in(student, homework, "Two."))
    mark(teacher, homework, student, mark="9", release="on")
    assert [*student.member.evidence.filter(superseded=False).values_list("score")] == [(0.9,)]


def test_the_receipt_keeps_what_was_handed_in_and_is_its_owners_alone():
    homework = homework_in(task=ESSAY)
    teacher, student, classmate = people(homework, 2)
    hand_in(student, homework, "The <b>area</b> feeds sheep.", self0="2 Sound", reflection="Short.")
    first = homework.submissions.get()
    page = hand_in(student, homework, "The <b>area</b> feeds cows.")
    assert (page.xpath("//del/text()"), page.xpath("//ins/text()")) == (["sheep"], ["cows"])
    receipt = student.read("my-work", first.id)
    assert "The <b>area</b> feeds sheep." in receipt
    assert hashlib.sha256(b"The <b>area</b> feeds sheep.").hexdigest() in receipt
    assert classmate.status("my-work", first.id) == 404
    assert "They said: 2 Sound" in teacher.read("submission", homework.pk, student.member.id)
    student.post("my-work", {"revise": "on"}, first.id)
    assert homework.drafts.get().text == first.text


def test_a_draft_is_kept_on_the_server_and_a_stale_tab_does_not_overwrite_it():
    homework = homework_in()
    _, student = people(homework)

    def save(text, page, **more):
        sent = {"text": text, "page": page, "revision": 0, **more}
        return student.post("my-draft", sent, homework.pk).status_code

    assert [save("On", "phone"), save("On the\0 bus", "phone"), save("Old", "laptop")] == [
        200,
        200,
        409,
    ]
    assert (
        student.get("my-homework", homework.pk).xpath("//textarea")[0].text.strip() == "On the bus"
    )
    assert save("Mine", "laptop", anyway="on") == 200
    assert not homework.submissions.exists()


def test_a_tab_that_has_fallen_behind_hands_in_its_text_and_keeps_the_newer_draft():
    homework = homework_in()
    _, student = people(homework)
    stale = student.get("my-homework", homework.pk)
    student.post("my-draft", {"text": "An hour's work.", "page": "phone"}, homework.pk)
    refused = send(student, stale, ".//*[@name='text']", text="")
    seen = text_of(send(student, refused, ".//*[@name='text']", text="Old."))
    assert all(words in seen for words in ("is kept", "those changes are not handed in"))
    assert homework.drafts.get().text == "An hour's work."
    assert homework.submissions.get().text == "Old."


def test_a_file_that_was_only_tested_is_not_mistaken_for_the_code_in_the_box():
    homework = homework_in(task=CODE, starter="def double(x):\n    ")
    _, student = people(homework)

    def check(typed, code):
        file = SimpleUploadedFile("a.py", code.encode())
        page = hand_in(student, homework, typed, file=file, check="on")
        return text_of(page), homework.drafts.get().text

    assert "Write something" in text_of(hand_in(student, homework, homework.starter))
    seen, draft = check(homework.starter, SQUARE)
    assert ("choose it again" in seen, draft) == (False, SQUARE)
    seen, draft = check(SQUARE, "double = abs")
    assert ("choose it again" in seen, draft) == (True, SQUARE)


def test_an_extension_never_takes_time_away():
    homework = homework_in(due_at=days(-2), closes_at=days(-1), attempts=1)
    teacher, student = people(homework)
    extend(teacher, homework, student)
    assert "without a later date" in teacher.read("extensions", homework.pk)
    extend(teacher, homework, student, due_at=days(1))
    hand_in(student, homework, "In time.")
    extend(teacher, homework, student, extra_attempts=1)
    assert "Late" not in teacher.read("homework", homework.pk)
    homework.extensions.update(due_at=days(-1), closes_at=days(-1))
    save_homework(homework, title="Later", due_at=(due := days(2)), closes_at=days(3))
    terms = position_of(homework, student.member).terms
    assert (terms.due_at, terms.closed) == (own_due_dates(student.member)[homework.pk], False)
    assert terms.due_at == due


def test_a_student_who_was_in_time_is_told_that_a_revision_would_be_late():
    homework = homework_in(due_at=days(-1))
    _, student = people(homework)
    hand_in(student, homework, "In time.")
    homework.submissions.update(submitted_at=days(-2))
    homework.drafts.all().delete()
    page = student.get("my-homework", homework.pk)
    assert "still revise it. The due date has passed" in text_of(page)
    assert page.xpath("//textarea")[0].text.strip() == "In time."


def test_a_document_is_handed_in_at_once_and_one_that_cannot_be_read_uses_no_attempt():
    homework = homework_in(task=ESSAY, attempts=1)
    teacher, student, classmate = people(homework, 2)

    def upload(name, data):
        return hand_in(student, homework, file=SimpleUploadedFile(name, data))

    assert "only these kinds of file" in text_of(upload("essay.pages", b"PK"))
    assert "Receipt" in text_of(upload("scan.pdf", b"%PDF-1.4 cut short"))
    feedback.write_feedback.run(homework.submissions.get().id)
    assert "could not read “scan.pdf”" in student.read("my-homework", homework.pk)

    page = b"<h1>Fields</h1><p>Area feeds sheep.</p><p>Fences cost.</p>"
    upload("essay.html", page)
    work = homework.submissions.get(current=True)
    feedback._read_files(work)
    assert work.text == "Fields\n\nArea feeds sheep.\n\nFences cost."
    file = work.attachments.get().id
    assert teacher.post("attachment", {}, file).content == page
    assert classmate.post("attachment", {}, file).status_code == 404


def test_files_as_people_save_them_give_their_text():
    code = "def f():\n    return 'é'"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "windows-1252"):
        assert files.text_of("A.PY", code.replace("\n", "\r\n").encode(encoding)) == code
    cells = [
        {"cell_type": "markdown", "source": ["# Notes"]},
        {"cell_type": "code", "source": ["%time\n", "x = 1"]},
    ]
    assert files.text_of("a.ipynb", json.dumps({"cells": cells}).encode()) == "# %time\nx = 1"
    for name, data in (("a.ipynb", b"[1]"), ("a.txt", b"\x89PNG\0\1"), ("a.md", b" \n")):
        with pytest.raises(BadFile):
            files.text_of(name, data)


@given(st.text("ab .\n", max_size=40), st.text("ab .\n", max_size=40), st.booleans())
def test_the_changes_hold_both_versions_whole(old, new, by_line):
    pieces = difference(old, new, by_line=by_line)
    assert "".join(text for way, text in pieces if way != "ins") == old
    assert "".join(text for way, text in pieces if way != "del") == new
