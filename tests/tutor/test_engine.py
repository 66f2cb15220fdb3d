import json
from functools import cache

import pytest

from foke_core.commands.main import main
from foke_core.content.document import Document, Section
from foke_core.content.errors import BadFile
from foke_core.content.richtext import plain_text
from foke_core.content.variants import variant
from foke_core.forest.passages import passages_of
from foke_core.forest.readiness import Readiness
from foke_core.forest.search import PassageIndex
from foke_core.formats.reading import read_file
from foke_core.language.tokens import keywords
from foke_core.language.wording import stem
from foke_core.tutoring.catalogue import read_catalogue, way_to
from foke_core.tutoring.finding import find_reply
from foke_core.tutoring.hints import hints_for
from foke_core.tutoring.values import GradedWork, Turn
from tests.support.engine import SAMPLE, encoder, lesson, sample_lessons

SQUARES = GradedWork(
    title="Why square?",
    prompt="Explain why the deviations are squared when the variance is computed.",
    answers=["Squaring stops the positive and negative deviations from cancelling."],
)


@cache
def index():
    return PassageIndex(sample_lessons(), encoder())


def chat(*questions, work=()):
    turns = []
    for question in questions:
        turns.append(Turn(question=question, finding=find_reply(index(), question, turns, work)))
    return turns[-1].finding


def test_a_follow_up_keeps_the_subject_and_a_new_subject_does_not():
    assert chat("What is a z-score?", "Give me an example").quotes[0].heading == "Z-scores"
    assert chat("What is a z-score?", "What do you mean?").quotes[0].heading == "Z-scores"
    assert chat("What is a z-score?", "What is the mean?").quotes[0].heading == "The mean"
    assert chat("What is a z-score?", "Who painted the Mona Lisa?").outcome == "uncovered"


def test_no_model_is_asked_to_calculate():
    finding = chat("What is the median of 3, 9 and 4?")
    assert (finding.quotes[0].heading, finding.may_explain) == ("The median", False)


@pytest.mark.parametrize(
    "turns",
    [
        [SQUARES.prompt],
        ["What is the point of squaring in the variance formula?"],
        ["Explain why the deviations", "are squared", "when the variance is computed", "go on"],
        ["What is variance?", "Why is that?"],
    ],
)
def test_near_graded_work_no_model_writes_and_no_passage_answers(turns):
    finding = chat(*turns, work=[SQUARES])
    assert (finding.work, finding.may_explain) == (SQUARES.title, False)
    assert finding.quotes
    assert "cancel" not in " ".join(finding.material)


def test_work_that_students_cannot_see_yet_is_kept_without_a_word_of_it():
    finding = chat(SQUARES.prompt, work=[SQUARES.model_copy(update={"title": ""})])
    assert (finding.may_explain, any(finding.material)) == (False, False)
    assert "graded" not in finding.note


def test_graded_work_leaves_other_subjects_alone():
    assert chat(SQUARES.prompt, "What does a for loop do?", work=[SQUARES]).may_explain


def test_code_keeps_its_indentation_and_a_slide_its_number():
    assert "\n        total = total" in "\n".join(
        chat("What is the slip with a total inside a loop?").material
    )
    slide = Section(heading="Tides", level=1, html="<p>The moon causes tides.</p>", page=12)
    deck = Document(name="a.pptx", title="Sea", sections=[slide], page_unit="slide")
    [quote] = find_reply(PassageIndex([deck], encoder()), "What causes tides?").quotes
    assert quote.label == "Sea: Tides (slide 12)"


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("潮汐是什么引起的？", "tide.md"),
        ("什么是光合作用？", "leaf.md"),
        ("que es la celula", "es.md"),
    ],
)
def test_other_languages_are_cited(question, name):
    lessons = [
        lesson("leaf.md", "# 光合作用\n\n光合作用是植物利用阳光制造养分的过程。"),
        lesson("tide.md", "# 潮汐\n\n潮汐是海水的涨落，由月球的引力引起。"),
        lesson("es.md", "# La célula\n\nLa célula es la unidad básica de los seres vivos."),
        lesson("mar.md", "# Las mareas\n\nLa marea es la subida y bajada del mar."),
    ]
    assert find_reply(PassageIndex(lessons, encoder()), question).quotes[0].lesson == name


@pytest.mark.parametrize("sentence", ["潮汐是海水的涨落，由月球（Moon）的引力引起。", "น้ำขึ้นน้ำลง"])
def test_text_without_spaces_is_cut_into_passages(sentence):
    texts = [one.text for one in passages_of([lesson("a.md", f"# A\n\n{sentence * 100}")])]
    assert "".join(texts) == sentence * 100
    assert max(map(len, texts)) < 400
    assert all(text.endswith("。") == sentence.endswith("。") for text in texts)


def test_a_question_does_not_belong_before_its_notation():
    readiness = Readiness(["print a value", "if a value >= b", "print the list"])
    assert list(readiness.unmet("print if a >= b") > 0.01) == [True, False, False]
    assert not readiness.unmet("Mozart").any()


def sample_bank():
    bank = read_file("questions.xml", (SAMPLE / "questions.xml").read_bytes()).questions
    return [variant(one, 0) for one in bank]


def test_no_hint_names_a_term_that_is_the_answer():
    terms = [one for one in sample_bank() if one.type == "short-answer" and one.solution.isalpha()]
    assert len(terms) > 5
    for question in terms:
        hints = hints_for(question, "", index(), f"{question.solution}s")
        quoted = (f"{one.quote.label} {one.quote.text}" for one in hints if one.quote)
        shown = " ".join([*(plain_text(one.text) for one in hints), *quoted])
        assert hints
        assert stem(question.solution) not in keywords(shown)


def hints_on(name):
    [question] = [one for one in sample_bank() if one.name == name]
    hints = hints_for(question, "", index())
    return [f"{plain_text(hint.text)} {hint.quote.text if hint.quote else ''}" for hint in hints]


def test_hints_go_from_the_rule_to_the_last_step_without_its_result():
    rule, start, last = hints_on("Order of operations")
    assert "brackets, then powers" in rule
    assert "The power comes first" in start
    assert "4 + 18 = ?" in last
    assert "22" not in rule + start + last


def test_a_catalogue_gives_prerequisites_in_order():
    rows = "Code;Title;Prerequisites\nC 3;Three;b-2 or leave\nA1;One;None\nB2;Two;A1\n"
    courses = read_catalogue("c.csv", rows.encode("utf-16"))
    assert [one.code for one in way_to(courses[0], courses).earlier] == ["A1", "B2"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("code,title,prerequisites\nA1,a,B1\nB1,b,A1", "circle"),
        ("code,title\nA1,a\na-1,b", "Row 3 repeats"),
        ("code,title\nA1,", "Row 2 has no title"),
        ("student,score\n1,2", "columns called code and title"),
    ],
)
def test_a_bad_catalogue_is_refused_with_its_cause(rows, cause):
    with pytest.raises(BadFile, match=cause):
        read_catalogue("c.csv", rows.encode())


@pytest.mark.parametrize("down", [False, True])
def test_foke_ask_explains_or_else_quotes(tmp_path, llm, down):
    said = "The median is the middle value of a data set."
    llm.reply = lambda _: None if down else f"{said} Gauss invented it."
    asked, out = tmp_path / "q.jsonl", tmp_path / "a.jsonl"
    asked.write_text(
        '{"id": 1, "question": "What is a median?"}\n{"id": "b", "question": "Mozart?"}'
    )
    main("ask", [str(SAMPLE / "lessons"), str(asked), "--out", str(out)])
    median, other = map(json.loads, out.read_text().splitlines())
    assert (median["sources"][0], other["sources"]) == ("03-the-centre-of-data.md", [])
    assert "Always sort first" in median["answer"] if down else median["answer"] == said
