"""One person's data, made through the pages, then exported and erased."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from foke_core.content.results import Person as Listed
from foke_lti.courses.models import Course, Member
from foke_lti.homework.models import Homework, Submission
from foke_lti.integration.members import sync_roster
from foke_lti.integration.models import Erased
from foke_lti.integration.uploads.students import match_people
from foke_lti.learning.evidence import Result, record
from foke_lti.lms.models import Delivery
from foke_lti.privacy.graph import held, personal_models
from foke_lti.sandbox import api
from foke_lti.sandbox.native import acts
from tests.connectors.test_homework import Pulled
from tests.homework.support import hand_in, homework_in, mark, people
from tests.integration.classroom import Tab
from tests.privacy.support import Admin, Zip, also_in, places_with, sibling_of
from tests.support.people import Person, new_course
from tests.uploads.teacher import Teacher

pytestmark = pytest.mark.django_db

EMAIL = "zebedee@example.edu"


def report(*addresses):
    return [["Email", "Question", "Score"], *([each, "Q1", "1"] for each in addresses)]


def rows_of(member):
    return {m._meta.label: count for m in personal_models() if (count := held(m, [member]).count())}


def test_an_export_has_everything_and_an_erasure_leaves_nothing(course_in_use, work):
    teacher, classmate = course_in_use
    course, homework, admin = teacher.course, Homework.objects.get(), Admin(teacher.course)
    student = Person(course, name="Zebedee Quarrelby", email=EMAIL)
    member, elsewhere = student.member, also_in(sibling_of(course), student)
    second = Person(sibling_of(course, same_lms=False), name="Z. Quarrelby", email=EMAIL.upper())
    asked = course.questions.filter(answerable=True).first()
    record("api", [Result(member.id, asked, "a", 0, timezone.now(), given="xylophone")])
    student.post("tutor", {"question": "Is a xylophone a perimeter?"})
    student.post("profile", {"interests": "xylophone"})
    student.post("my-data", {"action": "decline"})
    file = SimpleUploadedFile("my xylophone.txt", b"The area of a xylophone.")
    hand_in(student, homework, "A xylophone has a boundary.", file=file)
    course.groups.create(name="Monday").members.add(member, classmate.member)
    work()
    classmate.member.likenesses.create(other=member, rank=0)
    member.likenesses.create(other=classmate.member, rank=0)
    homework.link.column = course.context.columns.create(key="essay")
    homework.link.save()
    mark(teacher, homework, student, mark="2", comment="Why a xylophone?", release="on")
    Teacher(course).upload({"a.csv": report(EMAIL, "someone@example.edu")})
    others = Teacher(course).upload({"b.csv": report("someone@example.edu")})
    words = ["Quarrelby", "xylophone", EMAIL, EMAIL.upper(), member.user_id, second.member.user_id]
    assert places_with(*words) >= {
        *("a file", "integration.Upload", "lms.Delivery", "courses.Declined", "tutor.Exchange"),
        *("homework.Attachment", "homework.Mark", "learning.Evidence", "learning.Profile"),
    }

    assert admin.send("people", q="quarrelby, zeb").text.count("?member=") == 1
    assert admin.send("people", q=EMAIL).text.count("?member=") == 2
    export = Zip(admin.about(member, "export", also=second.member.id, note="Case 12"))
    assert all(len(export[label]) >= count for label, count in rows_of(member).items())
    assert len(export["courses.Member"]) == 3
    assert export.files[export["homework.Attachment"][0]["data"]] == "The area of a xylophone."
    assert "other" not in export["learning.Likeness"][0]
    assert not any(word in export.text for word in ("Student One", classmate.member.user_id))
    assert '"released_by"' in Zip(admin.about(teacher.member, "export")).files["acts.json"]

    review = admin.about(member, "review", also=second.member.id).text
    assert all(said in review for said in ("a.csv", "Z. Quarrelby", "Marks not delivered: 1"))
    assert admin.about(member, "erase").status_code == 422
    before = rows_of(classmate.member)
    admin.erase(member, also=second.member.id, note="Case 12")
    assert not places_with(*words)
    assert student.status("path") == elsewhere.status("path") == second.status("path") == 403
    del before["learning.Likeness"]
    assert rows_of(classmate.member) == before
    assert "erased someone" in teacher.read("uploads")
    assert others.file.storage.exists(others.file.name)
    work()
    assert not places_with(*words)
    log = admin.read("audit", q=member.user_id)
    assert [log.count(said) for said in ("Case 12", "erased a person", "exported a")] == [2, 1, 1]


def test_a_finished_uploads_name_and_error_forget_the_person_too():
    course = new_course()
    Course.objects.update(language="es")
    member = Person(course, name="Zoë Quarrelby", email=EMAIL).member
    course.uploads.create(name="QUARRELBY_zoe.csv", state="added")
    course.uploads.create(name="a.csv", state="broken", problem=f"“{EMAIL}” is not a number.")
    course.uploads.create(name="Zoe Smith.csv", state="added")
    waiting = Teacher(course).upload({"b.csv": report(EMAIL)})
    Admin(course).erase(member)
    assert not places_with("QUARRELBY", EMAIL)
    assert places_with("Zoe Smith")
    waiting.refresh_from_db()
    assert "Súbelo de nuevo" in waiting.problem


@pytest.mark.parametrize("typed", ["angel nunez", "ÁNGEL", "Nu\u0301ñez, ángel", "(李"])
def test_a_person_is_found_however_their_accents_and_capitals_are_typed(typed):
    course = new_course()
    for name in ("Ángel Núñez (李)", "Abel Nunes"):
        Person(course, name=name)
    found = Admin(course).send("people", q=typed).context["accounts"]
    assert [account.latest.name for account in found] == ["Ángel Núñez (李)"]


def test_a_students_download_gives_away_nothing_that_their_pages_do_not(course_in_use, work):
    teacher, student = course_in_use
    member, homework = student.member, Homework.objects.get()
    shown, private = teacher.course.questions.filter(answerable=True)[:2]
    teacher.course.questions.filter(id=private.id).update(is_open=False, name="Exam question")
    now = timezone.now()
    results = [
        Result(member.id, shown, "a", 1, now, given="Hidden result", hidden=True),
        Result(member.id, private, "b", 1, now, activity="Midterm", given="Exam answer"),
    ]
    record("upload", results)
    mark(teacher, homework, student, mark="1.75", comment="Unreleased comment")
    Submission.objects.update(run={"state": "Hidden test"}, suggestion={"model": "Suggestion"})
    also_in(sibling_of(teacher.course), student).post("profile", {"interests": "Other course"})
    secrets = ["Hidden result", "Exam question", "Exam answer", "Unreleased", "Hidden test"]
    secrets += ["Suggestion", "Other course"]

    own = Zip(student.post("my-download", {}))
    assert not [word for word in secrets if word in own.text]
    (midterm,) = (row for row in own["learning.Evidence"] if row["activity"] == "Midterm")
    assert "score" not in midterm
    assert own["tutor.Exchange"][0]["question"] == "What is a perimeter?"
    assert own["homework.Submission"][0]["text"] == homework.submissions.get().text
    assert 0 < own["learning.Mastery"][0]["value"] < 1
    complete = Zip(Admin(teacher.course).about(member, "export"))
    assert all(word in complete.text for word in secrets)
    homework.submissions.get().marks.update(released_at=now)
    assert Zip(student.post("my-download", {}))["homework.Mark"][0]["comment"].startswith("Unrel")


def test_nothing_brings_an_erased_student_back_until_they_ask(campus):
    course, user_id = campus.course, campus.student.person.lti_id
    acts.attempt(campus.quiz(), campus.student, ["2", "5"])
    acts.attempt(campus.quiz("Other"), api.enrol(campus.school.course, "Student Two"), ["2", "4"])
    pulled = Pulled(campus, returns=False)
    member = course.members.get(user_id=user_id)
    assert (member.evidence.count(), member.submissions.count()) == (2, 1)
    Admin(course).erase(member)

    def pulled_afresh():
        sync_roster.function(course.id)
        campus.press("all")
        pulled.work()
        own = course.members.filter(user_id=user_id)
        works = Submission.objects.filter(member__in=own)
        return own.count(), campus.evidence.filter(member__in=own).count(), works.count()

    assert pulled_afresh() == (0, 0, 0)
    assert not places_with("Student One", "grass")
    assert campus.evidence.count() == 2
    tab = Tab(campus.student)
    assert pulled_afresh() == (1, 0, 0)
    again = course.members.get(user_id=user_id)
    listed = Listed(email=again.email)
    assert match_people(course, [listed])[listed].member is None
    assert "Your earlier data was erased" in tab.open("my-data")
    tab.press("Let FOKE read them again")
    assert pulled_afresh() == (1, 2, 1)
    assert match_people(course, [listed])[listed].member == again


@pytest.mark.access
def test_an_admin_reaches_nobody_and_nothing_of_another_institution():
    homework = homework_in()
    course, (teacher, student) = homework.link.course, people(homework)
    course.context.title = "Their course"
    course.context.save()
    hand_in(student, homework, "Their work")
    mark(teacher, homework, student, mark="2", release="on")
    Delivery.objects.update(state="held", code="denied", reason="Their reason")
    Admin(course).erase(Person(course).member, note="Their note")
    own = Person(new_course(), name=student.member.name)
    admin = Admin(own.course)
    for page in ("queues", "grades", "ai", "outflow", "people", "audit", "marks"):
        assert "Their " not in admin.read(page), page
    assert admin.send("people", q="Student").text.count("?member=") == 1
    assert admin.about(student.member, "export").status_code == 404
    assert admin.about(student.member, "erase", understood="on").status_code == 404
    assert admin.send("ai", to="off", course=course.id).status_code == 404
    admin.send("people", readmit=Erased.objects.get().id)
    admin.send("grades")
    admin.erase(own.member, also=student.member.id)
    assert Member.objects.filter(id=student.member.id).exists()
    assert (Erased.objects.count(), Delivery.objects.get().state) == (2, "held")
    for odd in ("", "x", "9" * 30, "\0"):
        assert admin.get(reverse("admin-person"), {"member": odd}).status_code == 404
        assert all(admin.read(page, q=odd, page=odd) for page in ("ai", "audit", "marks", "people"))
