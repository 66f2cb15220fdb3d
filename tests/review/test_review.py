import lxml.html
import numpy as np

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Insight
from foke_lti.courses.review import decisions
from foke_lti.courses.vectors import stored_vectors
from foke_lti.sandbox.demo.arrange import SAMPLE
from tests.map.support import Mapper, refusal, tags_of
from tests.marking.pages import sent


def shown(page):
    return page.xpath("string(//*[@id='asked']/h2)").strip()


def follow(teacher, address):
    return lxml.html.fromstring(teacher.client.get(address).text)


def press(teacher, page, key):
    (control,) = page.xpath("//*[@aria-keyshortcuts=$key]", key=key)
    if control.tag == "a":
        return follow(teacher, control.get("href"))
    (form,) = control.xpath("ancestor::form")
    return follow(teacher, teacher.client.post(form.action, dict(sent(form).lists())).url)


def test_doubtful_first_with_skip_back_and_agreement_by_band(teacher):
    for name, confidence in [("sure", 0.9), ("doubtful", 0.1), ("unsure", 0.4), ("fair", 0.6)]:
        teacher.question(name, "Halves", confidence=confidence)
    teacher.course.questions.update(candidates=["gone", teacher["Tenths"].key])
    page, seen = teacher.get("review"), []
    for key in "s12b1n":
        seen.append(shown(page))
        page = press(teacher, page, key)
    assert seen == ["doubtful", "unsure", "fair", "sure", "fair", "sure"]
    assert "except those you skipped" in page.text_content()
    chosen = {q.name: tags_of(q) for q in teacher.course.questions.filter(confirmed=True)}
    assert chosen == {"unsure": ["Halves"], "fair": ["Tenths"], "sure": []}
    bands = [(b.checked, b.agreed, b.waiting) for b in decisions.agreement(teacher.course)]
    assert bands == [(1, 1, 1), (1, 0, 0), (1, 0, 0)]


def test_questions_like_the_last_wait_until_its_choice_is_applied(teacher):
    first, *_ = (teacher.question(name, "Halves") for name in ["first", "twin", "other"])
    Insight.objects.create(question=first, vector=b"", similar=["twin"], steps=[])
    assert shown(press(teacher, teacher.get("review"), "1")) == "other"
    tag_course.owed(teacher.course.id).delete()
    assert shown(follow(teacher, f"{teacher.visit.url('review')}?last={first.id}")) == "twin"


def test_agreement_is_with_what_the_teacher_was_shown(teacher):
    question = teacher.question("q", "Halves", confidence=0.3)
    page = teacher.get("review")
    question.tags.update(concept=teacher["Tenths"])
    teacher.course.questions.update(confidence=0.9)
    press(teacher, page, "1")
    assert [(b.checked, b.agreed) for b in decisions.agreement(teacher.course)][0] == (1, 1)


def test_a_concept_that_has_gone_or_is_anothers_is_not_confirmed(teacher):
    question, gone, other = teacher.question("q", "Halves"), teacher["Tenths"].id, Mapper()
    teacher.edit("Tenths", "delete")
    other.send("map-add", name="Theirs")
    for id in (gone, other["Theirs"].id):
        assert "no longer" in refusal(teacher.send("review", question=question.id, concept=id))
    assert other.send("review", question=question.id).status_code == 404
    assert tags_of(question) == ["Halves"]


def test_the_sample_course_from_uploads_to_accepted_tags(db, work):
    teacher = Mapper()
    course = teacher.course

    def upload(*paths):
        for found in (read_file(path.name, path.read_bytes()) for path in paths):
            material.save_lessons(course, found.documents)
            bank.save_questions(course, found.questions[::3])
        work()

    def tags():
        return {q.id: tags_of(q) for q in course.questions.prefetch_related("tags__concept")}

    first, second, third, fourth = sorted((SAMPLE / "lessons").iterdir())[:4]
    upload(SAMPLE / "questions.xml", first)
    upload(second, third)
    assert (course.concepts.filter(parent=None).count(), teacher.proposed) == (3, [])
    vectors = stored_vectors(course.questions.all())
    assert vectors.keys() == tags().keys()
    assert np.allclose(np.linalg.norm(list(vectors.values()), axis=1), 1, atol=1e-3)
    page = teacher.read("question", min(vectors))
    assert "Similar questions" in page
    assert "Solution steps" in page

    # A question follows the teacher's choice for one that is worded almost alike.
    model = decisions.waiting(course)[0]
    reworded = {"key": "twin", "text": f"{model.content.text}<p>Take care.</p>"}
    twin = bank.save_questions(course, [model.content.model_copy(update=reworded)])["twin"]
    work()
    runner_up = decisions.choices(course.questions.get(id=twin.id))[1]
    teacher.send("review", question=model.id, concept=runner_up.id)
    work()
    assert tags_of(twin) == [runner_up.name]

    teacher.send("review", accept="")
    accepted = tags()
    upload(fourth)
    teacher.decide("accept")
    work()
    assert course.concepts.filter(parent=None).count() == 4
    assert tags() == accepted
    assert course.questions.filter(confirmed=True).count() == 1
    teacher.send("review", again="")
    tag_course.run(course.id)
    assert tags() != accepted


def test_a_settled_map_without_lessons_hears_only_of_new_questions(db):
    teacher = Mapper()
    questions = read_file("questions.xml", (SAMPLE / "questions.xml").read_bytes()).questions

    def add(some):
        bank.save_questions(teacher.course, some)
        build_map.run(teacher.course.id)

    add(questions[:12])
    teacher.edit(teacher.names[0], "rename", name="Mine")
    names = teacher.names
    add(questions[12:14])
    assert teacher.proposed == []
    add(questions[-10:])
    assert {line.split()[0] for line in teacher.proposed} == {"Add"}
    assert teacher.names == names
