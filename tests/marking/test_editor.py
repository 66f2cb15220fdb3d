import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from foke_core.content.variants import variant
from foke_core.formats.banks.recognise import read_bank
from foke_lti.courses.access import SECRET_HEADER, start_visit
from foke_lti.courses.answering.editor import Editor
from foke_lti.courses.answering.editor_text import from_source, to_source
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Course
from foke_lti.lms.models import Institution
from tests.banks.strategies import PARTS, questions
from tests.banks.support import PNG, gift, moodle, only, score
from tests.marking.pages import page_of, sent


class Person:
    def __init__(self, course, role):
        self.course = course
        self.visit = start_visit(course.members.create(user_id=role, role=role), role)
        self.client = Client(headers={SECRET_HEADER: self.visit.secret})

    def open(self, name, *arguments):
        self.address = self.visit.url(name, *arguments)
        return self.keep(self.client.get(self.address))

    def send(self, **changes):
        form = self.page.xpath("//form[contains(@class, 'editor')]")[0]
        return self.keep(self.client.post(self.address, dict(sent(form, **changes).lists())))

    def keep(self, response):
        if response.content:
            self.page = page_of(response.content.decode())
        return response.status_code

    def saved(self):
        return self.course.questions.get().content


def new_course():
    registration = Institution.objects.get_or_create(name="School")[0].registrations.create()
    return Course.objects.create(context=registration.contexts.create(lti_id="1"))


@pytest.fixture
def teacher(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Person(new_course(), "teacher")


def rows(*listed):
    return {f"row-{n}-{name}": text for n, row in enumerate(listed) for name, text in row.items()}


def edited(question, **changes):
    editor = Editor(question)
    fields = [*editor.form, *(field for row in editor.rows or [] for field in row)]
    markup = "".join(render_to_string("parts/field.html", {"field": field}) for field in fields)
    markup += str(editor.rows.management_form) if editor.rows else ""
    editor = Editor(question, sent(page_of(f"<form>{markup}</form>"), **changes))
    return editor.result() or (editor.form.errors, editor.rows and editor.rows.errors)


@pytest.mark.parametrize("kind", PARTS)
@settings(max_examples=10)
@given(data=st.data())
def test_an_edit_changes_only_what_was_edited(kind, data):
    question = data.draw(questions(kind))
    assert edited(question, name="New") == question.model_copy(update={"name": "New"})


@settings(max_examples=15)
@given(questions("cloze"))
def test_rewording_a_cloze_question_keeps_its_gaps(question):
    text = Editor(question).form.initial["text"]
    assert edited(question, text=f"{text} And so on.").parts == question.parts


RIGHT = {"credit": "right"}
WRITTEN = {
    "single-choice": (rows({"text": "2*3*4"} | RIGHT, {"text": "> 5"}), ["2*3*4"], ["> 5"], 0),
    "multiple-choice": (
        rows({"text": "a"} | RIGHT, {"text": "b"} | RIGHT, {"text": "c"}),
        [["a", "b"]],
        [["a", "b", "c"]],
        0.5,
    ),
    "true-false": ({"truth": "False"}, ["False"], ["True"], 0),
    "short-answer": (
        rows({"text": "line"}, {"text": "l*", "credit": "50"}),
        ["Line"],
        ["lin"],
        0.5,
    ),
    "numerical": (rows({"text": "0,5", "tolerance": "0,1"}), ["0.6"], ["0.7"], 0),
    "algebraic": (rows({"text": "2x+1"}), ["1+2x"], ["2x"], 0),
    "matching": (
        rows({"label": "a", "text": "1"}, {"label": "b", "text": "2"}, {"text": "3"}),
        ["1", "2"],
        ["1", "3"],
        0.5,
    ),
    "cloze": ({"text": "Is {1:NM:=3} {1:MC:=odd~even}?"}, ["3", "odd"], ["3", "even"], 0.5),
    "calculated": ({"variables": "a = 3; 5"} | rows({"text": "{a}^2"}), ["9"], ["25"], 0),
}


@pytest.mark.parametrize("kind", WRITTEN)
def test_a_teacher_writes_each_type(teacher, kind):
    typed, right, other, other_score = WRITTEN[kind]
    teacher.open("new-question", kind)
    for _ in range(2):  # a double click
        assert teacher.send(**{"text": "What is it?"} | typed) == 303
    question = teacher.saved()
    assert (question.type, question.name) == (kind, question.stem.replace("\n", " "))
    assert (score(question, *right), score(question, *other)) == (1, other_score)
    assert not teacher.course.questions.get().is_open


@pytest.mark.parametrize(
    ("kind", "typed", "message"),
    [
        ("single-choice", rows({"text": "a"}, {"text": "b"}), "No answer is marked as right"),
        ("short-answer", rows({"text": "a", "credit": "50"}), "only 50%"),
        ("true-false", {}, "required"),
        ("numerical", rows({"text": "five"}), "“five” is not a number"),
        ("algebraic", rows({"text": "2x+"}), "ends too soon"),
        ("matching", rows({"label": "a"}), "nothing to match"),
        ("matching", {}, "no answers"),
        ("cloze", {}, "no gaps"),
        ("calculated", rows({"text": "{b}"}), "{b} has no values"),
        ("calculated", {"variables": "a = 0; 1"} | rows({"text": "1/{a}"}), "no result for a = 0"),
        ("calculated", {"variables": "a = 9 to 1"}, "must go up"),
        ("essay", {"picture": SimpleUploadedFile("a.png", b"text")}, "Choose a PNG"),
        ("numerical", {"row-TOTAL_FORMS": "x"}, "not saved"),
        ("numerical", {"row-INITIAL_FORMS": "2"}, "not saved"),
    ],
)
def test_a_mistake_is_named_and_the_typing_kept(teacher, kind, typed, message):
    teacher.open("new-question", kind)
    assert teacher.send(text="My <long> text", **typed) == 422
    assert message in teacher.page.text_content()
    assert teacher.page.xpath("//textarea[@name='text']")[0].value.strip() == "My <long> text"
    assert not teacher.course.questions.exists()


def test_more_rows_keep_what_was_typed_and_an_emptied_row_goes(teacher):
    [row] = save_questions(teacher.course, [gift("Pick. {=a ~b#No. ~c#Not c.}")]).values()
    teacher.open("edit-question", row.id)
    assert teacher.send(more="", **{"row-1-text": ""}) == 200
    assert not teacher.page.xpath("//*[@class='errorlist']")
    assert teacher.send(**{"row-6-text": "d"}) == 303
    answers = [(a.text, a.credit, a.feedback) for a in teacher.saved().parts[0].answers]
    assert answers == [("a", 1, ""), ("c", 0, "Not c."), ("d", 0, "")]
    assert row.versions.count() == 2


def test_values_are_drawn_from_a_range(teacher):
    teacher.open("new-question", "calculated")
    teacher.send(text="{a}", variables="a = 0.1 to 0.5 by 0.2", **rows({"text": "{a}"}))
    assert {variant(teacher.saved(), seed).text for seed in range(20)} == {"0.1", "0.3", "0.5"}


def test_a_picture_goes_in_and_comes_out_in_the_export(teacher):
    teacher.open("new-question", "essay")
    teacher.send(text="Describe.", picture=SimpleUploadedFile("a.png", PNG), description="A dot")
    download = teacher.client.post(teacher.visit.url("export-questions"))
    contents = read_bank("questions.xml", download.content)
    assert (only(contents), list(contents.images.values())) == (teacher.saved(), [PNG])
    assert 'alt="A dot"' in teacher.saved().text


@pytest.mark.access
def test_only_the_course_s_teachers_edit_and_export(teacher):
    [row] = save_questions(teacher.course, [moodle("essay", "Exam question")]).values()
    student, stranger = Person(teacher.course, "student"), Person(new_course(), "teacher")
    pages = [("edit-question", row.id), ("new-question", "essay"), ("export-questions",)]
    assert [student.open(*page) for page in pages] == [403] * 3
    assert stranger.open("edit-question", row.id) == 404
    assert b"Exam" not in stranger.client.get(stranger.visit.url("export-questions")).content


@pytest.mark.parametrize(
    "source",
    [r"Is \(a<b\) & 2*3*4 a List<int>?", "One\ntwo\n\nRun `f()`", "```python\nif x:\n    y\n```"],
)
def test_plain_typing_comes_back_as_it_was_typed(source):
    assert to_source(from_source(source)) == source
