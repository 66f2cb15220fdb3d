"""Courses in Spanish and Chinese, through the commands and the service, with the real encoders."""

import json

import pytest

from benchmarks.content.languages import measure
from benchmarks.tutor.asking import run_ask
from foke_core.annotation.discover import discover_concepts
from foke_core.annotation.values import QuestionText
from foke_core.commands.main import main
from foke_core.commands.models import chosen_encoder
from foke_core.content.question import Answer, Part, Question
from foke_core.forest.search import PassageIndex
from foke_core.language.encoder import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from foke_core.tutoring.hints import hints_for
from foke_lti.courses import bank, material
from foke_lti.courses.tasks import follow_encoder_setting
from foke_lti.courses.vectors import stored_vectors
from foke_lti.integration.copying import consent
from foke_lti.tutor.shared import share
from tests.support.languages import FOLDER, TUNING, lessons_of, table
from tests.support.people import new_course
from tests.tutor.conftest import Asker


@pytest.fixture(autouse=True)
def defaults(monkeypatch):
    monkeypatch.setenv("FOKE_LLM", "off")
    monkeypatch.delenv("FOKE_ENCODER", raising=False)


@pytest.mark.parametrize("course", TUNING)
def test_the_commands_map_tag_and_cite(course):
    shares = {name: hits / total for name, (hits, total) in measure(course).items()}
    assert shares["topics_found"] == shares["parts_that_are_topics"] == 1
    assert shares["tag_top1"] >= 0.65
    assert shares["cited_first"] >= 0.8
    assert shares["unrelated_declined"] >= 0.85


@pytest.mark.parametrize(
    ("course", "task", "answer", "reworded", "idea", "more"),
    [
        (
            "es-economics",
            "Explica qué es un cártel y por qué resulta inestable.",
            "Un acuerdo para limitar la producción, que a cada miembro le conviene incumplir.",
            "por que son inestables los carteles",
            "¿Qué es la elasticidad renta?",
            "No lo entiendo, ¿me das un ejemplo más sencillo?",
        ),
        (
            "zh-physics",
            "说明什么是惯性，以及惯性的大小由什么决定。",
            "物体保持原有运动状态的性质叫作惯性。",
            "慣性大小是由什麼決定的",
            "什么是摩擦力？",
            "我还是不懂，能举个例子吗？",
        ),
    ],
    ids=["es", "zh"],
)
def test_graded_work_is_kept_and_a_follow_up_understood(course, task, answer, reworded, idea, more):
    rows = [{"id": 0, "question": reworded}]
    rows += [{"id": text, "question": text, "conversation": 1} for text in (idea, more)]
    work = [{"title": "T", "prompt": task, "answers": [answer]}]
    refused, first, second = run_ask(FOLDER / course / "lessons", rows, "off", work)
    assert refused["outcome"] == "graded"
    assert first["sources"][0] == second["sources"][0]


def question(key, text, answer, kind="text", feedback=""):
    part = Part(kind=kind, answers=[Answer(text=answer, credit=1)])
    type = "short-answer" if kind == "text" else "numerical"
    return Question(key=key, name=key, type=type, text=text, parts=[part], feedback=feedback)


@pytest.mark.parametrize(
    ("course", "text", "solution", "key"),
    [
        (
            TUNING[0],
            "Halla la elasticidad.",
            "Divide las dos variaciones. Sale 25/10 = 2,5.",
            "2,5",
        ),
        (TUNING[1], "求物体的加速度。", "先求合力。再除以质量，得到2.5米每二次方秒。", "2.5"),
    ],
    ids=["es", "zh"],
)
def test_a_hint_blanks_the_result(course, text, solution, key):
    lessons = lessons_of(course)
    index = PassageIndex(lessons, chosen_encoder(one.text for one in lessons))
    hints = hints_for(question("a", text, "2.5", "number", solution), "", index)
    assert "?" in hints[-1].text.partition("</strong>")[2]
    assert not any(one in hint.text for hint in hints for one in (key, "2.5"))


def test_a_bank_alone_gives_named_concepts_and_a_trace(tmp_path):
    texts = [row[1] for row in table("zh-physics", "bank")]
    questions = [QuestionText(id=text, text=text) for text in texts]
    names = [one.name for one in discover_concepts(questions, chosen_encoder(texts))]
    assert len(names) > 3
    assert all(len(name) <= 8 and name in "".join(texts) for name in names)

    log, described, out = (tmp_path / name for name in ("log.csv", "q.csv", "p.csv"))
    rows = (f"{who},{n},{n},a,{(who + n) % 2}\n" for who in range(3) for n in range(4))
    log.write_text(f"student,order,question,skills,correct\n{''.join(rows)}")
    rows = (f"{n},{text}\n" for n, text in enumerate(texts))
    described.write_text(f"question,text\n{''.join(rows)}", encoding="utf-8")
    main("trace", [str(part) for part in (log, log, "--out", out, "--questions", described)])
    assert len(out.read_text().splitlines()) == 13


def furnish(course, name, work):
    material.save_lessons(course, lessons_of(name))
    bank.save_questions(course, [question(text, text, key) for _, text, key in table(name, "bank")])
    material.open_lessons(course, course.lessons.all(), is_open=True)
    bank.open_questions(course, course.questions.all(), is_open=True)
    work()
    course.refresh_from_db()
    return course


@pytest.mark.parametrize(
    ("name", "row", "concept", "asked", "quoted"),
    [
        ("es-economics", 19, "El oligopolio", "que es un cartel", "limitar la producción"),
        ("zh-physics", 6, "弹力", "為什麼坐車要系安全帶？", "急刹车时乘客向前倾"),
    ],
    ids=["es", "zh"],
)
def test_the_service_maps_tags_cites_and_copies(db, work, name, row, concept, asked, quoted):
    source = furnish(new_course(), name, work)
    course = type(source).objects.create(
        context=source.context.registration.contexts.create(lti_id="2")
    )
    source.members.create(user_id="t", role="teacher")
    consent.ask(course.members.create(user_id="t", role="teacher"), source, keep_open=True)
    work()
    course.refresh_from_db()

    assert (course.material_language, course.encoder) == (name[:2], MULTILINGUAL_ENCODER)
    assert course.concepts.exclude(parent=None).count() == 15
    tagged = course.questions.get(key=table(name, "bank")[row][1])
    assert [tag.concept.name for tag in tagged.tags.all()] == [concept]
    student = Asker(course, work)
    assert quoted in student.ask(asked)
    assert "does not seem to cover" in student.ask(table(name, "asked")[20][1])


def test_nothing_of_one_encoder_outlives_a_change_to_another(small_course, work, settings):
    course = small_course
    course.refresh_from_db()
    assert course.encoder == ENGLISH_ENCODER
    english = stored_vectors(course.questions.all())
    cached = set(course.vectors.values_list("digest", flat=True))
    course.predictors.create(version=1, name="any", data=b"", eases={}, answers=0)

    course.language = "es"
    course.save(update_fields=["language"])
    furnish(course, "es-economics", work)
    now = stored_vectors(course.questions.all())
    assert (course.encoder, len(now)) == (MULTILINGUAL_ENCODER, course.questions.count())
    assert max(vector @ now[id] for id, vector in english.items()) < 0.9
    assert not course.vectors.filter(digest__in=cached).exists()
    assert not course.predictors.exists()
    assert "«" in json.dumps(course.map_state.built["prerequisites"], ensure_ascii=False)

    settings.FOKE_ENCODER = ENGLISH_ENCODER
    follow_encoder_setting()
    work()
    course.refresh_from_db()
    again = stored_vectors(course.questions.all())
    assert (course.material_language, course.encoder) == ("es", ENGLISH_ENCODER)
    assert min(vector @ again[id] for id, vector in english.items()) > 0.99


def test_shared_trees_are_searched_in_their_own_language(small_course, work):
    page = "# 图书馆\n\n图书馆每天早上八点开门，晚上十点关门。学生凭校园卡可以借十本书。"
    share(small_course.context.registration.institution, "campus.md", page.encode())
    work()
    assert "早上八点" in Asker(small_course, work).ask("图书馆几点开门？")
