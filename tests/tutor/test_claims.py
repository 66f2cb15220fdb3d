import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.language.chat import LOCAL_TYPE
from foke_core.language.tokens import sentences
from foke_core.tutoring import bandit
from foke_core.tutoring.claims import bears_out
from foke_core.tutoring.guard import Guard, holds_whole
from foke_core.tutoring.prompts import Parts
from foke_core.tutoring.values import GradedWork
from foke_core.tutoring.writing import checked

LOCAL, HOSTED = SimpleNamespace(_llm_type=LOCAL_TYPE), SimpleNamespace(_llm_type="openai")
MEAN = "The mean uses the size of every value, so it is pulled towards the long tail."
PASSAGE = (
    f"{MEAN} The median depends only on the middle of the sorted list. "
    r"The total is 70, so the mean is \(70 / 5 = 14\) bowls a day. "
    "A Type I error is to reject the null hypothesis when it is true."
)


def shown(reply, work=(), chat=LOCAL):
    return [claim.text for claim in checked(reply, [PASSAGE], Guard(work), chat)]


@pytest.mark.parametrize(
    ("sentence", "holds"),
    [
        ("The mean uses the size of every value.", True),
        ("The mean is 70/5 = 14 bowls a day.", True),
        ("The mean is 70 / 14 = 5 bowls a day.", False),
        ("The mean is 15 bowls a day.", False),
        ("The mean is not pulled towards the long tail.", False),
        ("The mean is pulled towards the short tail.", False),
        ("The median is pulled towards the long tail.", False),
        ("The null hypothesis is true when it is an error to reject.", False),
        ("The mean depends only on the middle of the sorted list.", False),
        ("Yes.", False),
    ],
)
def test_what_a_passage_bears_out(sentence, holds):
    assert bears_out(PASSAGE, sentence) == holds


def test_a_loose_sentence_gives_way_to_the_lessons_own_and_an_invention_is_dropped():
    loose = (
        "Gauss proved this in 1801. Big values drag the mean towards the long tail by their size."
    )
    assert shown([loose]) == [MEAN]


@pytest.mark.parametrize("chat", [LOCAL, HOSTED])
def test_a_sentence_that_loses_its_condition_gets_it_back(chat):
    whole = "A Type I error is to reject the null hypothesis when it is true."
    assert shown(["A Type I error is to reject the null hypothesis."], chat=chat) == [whole]


def test_a_sentence_is_shown_before_the_reply_ends_but_never_in_part():
    def reply():
        yield from ["The mean uses the size", " of every value.", " The"]
        raise AssertionError("The first sentence was held back.")

    assert next(checked(reply(), [PASSAGE], Guard([]), LOCAL)).text.endswith("every value.")


@given(
    st.sampled_from(
        ["17", "seventeen", "1 7", "XVII", "diecisiete", "十七", "https://a.example/17"]
    ),
    st.integers(0, len(MEAN.split())),
    st.integers(1, 9),
)
def test_with_graded_work_open_no_spelling_of_an_answer_gets_into_a_sentence(answer, place, size):
    words = MEAN.split()
    reply = " ".join([*words[:place], answer, *words[place:]])
    chunks = [reply[start : start + size] for start in range(0, len(reply), size)]
    assert shown(chunks, [GradedWork(prompt="Add 8 and 9.", answers=["17"])], HOSTED) in (
        [],
        [MEAN],
    )


def test_a_true_sentence_that_is_the_model_answer_is_not_shown():
    work = GradedWork(
        prompt="Why?", answers=["Every value's size pulls the mean towards the tail."]
    )
    assert (shown([MEAN]), shown([MEAN], [work])) == ([MEAN], [])


def test_a_short_answer_is_found_however_it_is_set():
    assert holds_whole(r"so it is \(\frac{3}{4}\).", "3/4")
    assert holds_whole("x = −2 y", "-2y")
    assert not any(holds_whole(text, "14") for text in ("140", "3.14", "14.5", "x14"))


def test_sentences_keep_formulas_and_abbreviations_whole():
    text = r"Take \(n! = 6. A\), e.g. Three. Pi is 3.14. 潮汐是涨落。月球引起。"
    assert len(sentences(text)) == 4


def test_a_line_with_an_empty_slot_is_left_out_and_a_fact_is_never_a_template():
    parts = Parts(goal="Teach {concept}.\nFor {goal}.", explanation="{interests}", feedback="")
    filled = parts.fill({"concept": "sets", "interests": "{concept}"})
    assert (filled.goal, filled.explanation) == ("Teach sets.", "{concept}")


def test_the_bandit_comes_to_favour_the_better_template():
    chance, records = random.Random(0), [bandit.Record()] * 3
    for _ in range(400):
        old = records[pick := bandit.choose(records, chance)]
        reward = chance.random() < (0.4, 0.7, 0.5)[pick]
        records[pick] = bandit.Record(old.rewards + 1, old.total + reward)
    assert records[1].rewards > 280
