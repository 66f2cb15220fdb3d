import pytest
from django.core.files.storage import default_storage

from foke_core.formats import limits
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import QuestionVersion
from foke_lti.homework.assignments import homeworks_of
from foke_lti.integration.uploads import intake
from tests.banks.support import moodle_item
from tests.formats import samples
from tests.formats.packages import CARTRIDGE
from tests.marking.pages import page_of, sent
from tests.support.people import new_course
from tests.uploads.teacher import Teacher

FILES = {"one.md": samples.LESSON, "bank.xml": samples.BANK}


def test_nothing_is_added_before_the_teacher_has_seen_it(teacher):
    course = teacher.course
    upload = teacher.upload(FILES)
    assert "1 lesson 1 new" in teacher.read()
    assert "3 questions 3 new" in teacher.read()
    assert not course.lessons.exists()
    assert not course.questions.exists()

    teacher.post("decide-uploads", {"upload": upload.id, "add": ""})
    assert (course.lessons.count(), course.questions.filter(is_open=False).count()) == (0, 3)
    assert build_map.owed(course.id).exists()
    assert not default_storage.exists(upload.file.name)


def test_uploading_again_changes_nothing_and_a_revision_updates(teacher):
    teacher.add(FILES)
    teacher.add(FILES)
    assert "3 questions 3 unchanged" in teacher.read()
    assert QuestionVersion.objects.count() == 3

    teacher.add({"one.md": "# Ratios\nNew.", "bank.xml": samples.BANK.replace("x + 5", "5 + x")})
    assert "3 questions 1 changed 2 unchanged" in teacher.read()
    assert teacher.course.lessons.get().title == "Ratios"
    assert (teacher.course.questions.count(), QuestionVersion.objects.count()) == (3, 4)


def test_a_broken_file_is_named_while_the_others_go_on(teacher):
    teacher.add({"<b>bad.xml": "<quiz>\n<question></quiz>", "empty.md": "", **FILES})
    page = teacher.read()
    assert "<b>bad.xml" in page
    assert "The XML is broken at line 2" in page
    assert "The file is empty." in page
    assert teacher.course.lessons.count() == 1


def test_a_file_past_the_limit_is_not_kept(teacher, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    assert not teacher.upload({"big.txt": "a" * (limits.MEGABYTE + 1)}).file
    assert "larger than 1 MB" in teacher.read()


def test_a_file_that_keeps_killing_workers_is_given_up(teacher):
    upload = teacher.upload(FILES)
    teacher.course.uploads.update(state="reading", tries=intake.MOST_TRIES)
    intake.advance_upload.function(upload.id)
    assert "stopped FOKE each time" in teacher.read()


def test_discarding_deletes_the_file(teacher):
    upload = teacher.upload({"one.md": samples.LESSON})
    assert default_storage.exists(upload.file.name)
    teacher.post("decide-uploads", {"upload": upload.id, "discard": ""})
    assert not default_storage.exists(upload.file.name)
    assert "one.md" not in teacher.read()
    assert not teacher.course.lessons.exists()


def test_an_export_brings_images_and_rubrics_and_says_what_it_left(teacher):
    teacher.add({"course.imscc": samples.as_zip(CARTRIDGE)})
    assert "Say hello: Discussions stay in the LMS." in teacher.read()
    assert teacher.course.images.get().file.read() == samples.picture()
    assert "Lab 5 points" in teacher.read("rubrics")
    teacher.add({"rubric.csv": samples.RUBRIC})
    assert "1 rubric 1 changed" in teacher.read()
    assert "Lab 7.50 points" in teacher.read("rubrics")


@pytest.mark.access
def test_only_this_course_s_teachers_reach_an_upload(teacher):
    lesson, report = teacher.upload(FILES), teacher.upload({"a.csv": samples.PLAIN})
    student, stranger = Teacher(teacher.course, "student"), Teacher(new_course())
    for page in ["uploads", "upload-listing", "decide-uploads", "uploaded-results", "rubrics"]:
        assert student.post(page, {"upload": lesson.id}).status_code == 403
    assert student.post("match-upload", {}, report.id).status_code == 403
    assert stranger.post("match-upload", {}, report.id).status_code == 404
    stranger.post("decide-uploads", {"upload": lesson.id, "discard": ""})
    lesson.refresh_from_db()
    assert lesson.state == "ready"


def test_an_edit_outlasts_the_same_file_but_not_a_revised_one(teacher):
    teacher.add({"bank.xml": samples.BANK})
    rows = teacher.course.questions.filter(name="Solve")
    for text in ("Find x.", "Find x again."):
        (form,) = teacher.get("edit-question", rows.get().id).xpath("//form[.//textarea]")
        teacher.post("edit-question", dict(sent(form, text=text)), rows.get().id)
    exported = teacher.client.get(teacher.visit.url("export-questions")).content
    for file in (samples.BANK, exported, samples.BANK):
        upload = teacher.add({"bank.xml": file})
        assert upload.preview["groups"][0]["unchanged"] == 3
        assert rows.get().content.text == "Find x again."
    teacher.add({"bank.xml": samples.BANK.replace("x + 5", "5 + x")})
    assert rows.get().content.text == "Solve 5 + x = 3."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"<p>Why is \(a_1 * b_1\) even?</p>", r"Why is \(a_1 * b_1\) even?"),
        ("<p>Explain 2*3*4:</p><pre>a\n\n    b</pre>", "<pre>a\n\n    b</pre>"),
    ],
)
def test_an_essay_is_set_as_homework(teacher, text, shown):
    notes = '<graderinfo format="html"><text>It has a factor 2.</text></graderinfo>'
    teacher.add({"bank.xml": f"<quiz>{moodle_item('essay', text, notes)}</quiz>"})
    page = teacher.get("question", teacher.course.questions.get().id)
    (address,) = page.xpath("//a[.='Set as homework']/@href")
    (form,) = page_of(teacher.client.get(address).text).xpath("//form[.//textarea]")
    assert teacher.post("new-homework", dict(sent(form))).status_code == 303
    homework = homeworks_of(teacher.course).get()
    assert (homework.link.title, homework.reference) == ("Sample", "It has a factor 2.")
    assert shown in homework.activity.content.text


def test_a_worker_words_an_upload_in_the_teachers_language_and_stores_the_same_content(teacher):
    files = {**FILES, "empty.md": "", "bad.pdf": b"%PDF-1.4 nothing"}
    teacher.add(FILES)
    teacher.course.language = "es"
    teacher.course.save()
    teacher.upload(files)
    page = teacher.read()
    for said in ("El archivo está vacío.", "El PDF está dañado", "3 preguntas 3 sin cambios"):
        assert said in page
    assert "respuesta: " in page
