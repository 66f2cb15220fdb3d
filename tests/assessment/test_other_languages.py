"""Work that is not in English gets only what holds, with the real models."""

import pytest

from foke_core.assessment.english import is_english
from foke_core.assessment.feedback import write_feedback
from foke_core.assessment.grouping import group_answers
from foke_core.assessment.padding import find_padding, tokens
from foke_core.assessment.reading import read_work
from foke_core.assessment.suggest import suggest_marks
from foke_core.assessment.values import Assignment, Pile, Work
from foke_core.language.encoder import load_encoder
from tests.assessment.samples import ESSAY, QUESTION, WEAK

SPANISH = (
    "Creo que las clases deberían empezar más tarde, porque los adolescentes necesitan dormir. "
    "Por ejemplo, mi hermano se duerme a primera hora. ¿Quién aprende así? Nadie."
)
CHINESE = (
    "我认为学校应该推迟上课时间，因为青少年需要9小时睡眠。例如，我弟弟每天早上都很困。"
    "他说：“我根本听不进去。”所以推迟上课时间对大家都有好处。"
)
ICE = {
    "es": ("¿Por qué flota el hielo en el agua?", "Es menos denso que el agua.", "Es más denso."),
    "zh": ("冰为什么浮在水面上？", "冰的密度比水小。", "冰的密度比水大。"),
}


def notes_on(task, text):
    [reading] = read_work(task, [text], load_encoder())
    assert not any(one.padding for one in reading.sentences)
    return [
        note for one in write_feedback(task, text, reading, load_encoder()) for note in one.notes
    ]


@pytest.mark.parametrize(
    "text", [WEAK, "median", "μ = 5, σ = 2", "Poincaré and Gödel", "Los Angeles, El Paso", "del x"]
)
def test_terms_formulas_and_names_pass_as_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        SPANISH,
        CHINESE,
        "porque es menos denso",
        "DNA是遗传物质",
        "Weil es leichter ist",
        "Лёд легче",
    ],
)
def test_a_few_words_show_another_language(text):
    assert not is_english(text)


@pytest.mark.parametrize("text", [SPANISH, CHINESE])
def test_an_essay_gets_the_rubric_and_no_verdict(text):
    first, *rest = notes_on(ESSAY, text)
    assert "has not judged" in first.text
    assert [(note.concept, note.quote) for note in rest] == [(c.name, "") for c in ESSAY.rubric]
    assert "Explains how sleep affects learning" in rest[-1].text


def test_an_english_essay_is_checked_though_its_task_is_not_in_english():
    named = ESSAY.rubric[1].model_copy(update={"description": "Habla de las clases."})
    prompt = "¿Deberían empezar más tarde las clases de la mañana?"
    said = str(notes_on(ESSAY.model_copy(update={"prompt": prompt, "rubric": [named]}), WEAK))
    assert ("“has” seems to fit better" in said, "do not mention" in said) == (True, False)


@pytest.mark.parametrize("language", ICE)
def test_a_short_answer_is_not_judged_or_grouped_with_its_opposite(language):
    prompt, right, wrong = ICE[language]
    task = Assignment(kind="short-answer", prompt=prompt, references=[right])
    for asked, text in ((task, right), (task, wrong), (QUESTION, right)):
        [note] = notes_on(asked, text)
        assert "has not judged" in note.text
    texts = [right, f"{right} ", wrong]
    readings = read_work(task, texts, load_encoder())
    work = [Work(id=text, reading=one) for text, one in zip(texts, readings, strict=True)]
    assert group_answers(Pile(assignment=task, work=work)) == [texts[:2], [wrong]]


def test_a_chinese_essay_is_measured_by_its_characters_and_still_gets_scores():
    assert tokens("DNA是遗传物质") == ["dna", *"是遗传物质"]
    spans = [CHINESE[one.start : one.end] for one in find_padding(CHINESE, "", essay=True)]
    assert spans[2] == "他说：“我根本听不进去。”"
    texts = ["".join(spans[:count]) for count in (1, 2, 3, 4)]
    work = [
        Work(
            id=str(mark),
            reading=one,
            scores=dict.fromkeys(ESSAY.scales, mark) if mark < 4 else None,
        )
        for mark, one in enumerate(read_work(ESSAY, texts, load_encoder()), 1)
    ]
    found = suggest_marks(Pile(assignment=ESSAY, work=work))["4"]
    assert min(found.scores.values()) > 2
    assert found.unproven


def test_chinese_that_reuses_the_tasks_terms_is_no_copy_but_a_repeat_is():
    prompt, own = "请说明光合作用的过程，以及它对生态系统的意义。", "生态系统的光合作用。"
    found = find_padding(own + prompt + own, prompt, essay=True)
    assert [one.padding for one in found] == [None, "prompt", "repeat"]
