import pytest

from foke_core.annotation.chain import analyse, parse_pairs, parse_skills
from foke_core.annotation.reading_order import reading_order
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.language.asking import Unusable
from foke_core.language.chat import load_chat
from tests.support.service import SMALL_LLM


def test_the_chain_runs_on_a_real_model_and_keeps_the_authors_solution():
    solved = QuestionText(id="a", text="Find the mean of 2 and 4.", solution="Add. Then halve.")
    open_one = QuestionText(id="b", text="What is 10% of 50?", answer="5")
    first, second = analyse([solved, open_one], load_chat(SMALL_LLM))
    assert first.steps == ["Add.", "Then halve."]
    for analysis in (first, second):
        assert analysis.steps
        assert 1 <= len(analysis.skills) <= 3


def test_replies_are_validated():
    assert parse_skills("Sure!\n1. **Ratios**: parts of a whole\n2. 42\n3. Ratios") == ["Ratios"]
    analysis = Analysis(steps=["a", "b"], skills=["x", "y"])
    assert parse_pairs("1A, 2-B, 7A, 1Z", analysis) == [(0, 0), (1, 1)]
    with pytest.raises(Unusable):
        parse_skills("I cannot say.")


def test_the_llm_is_tried_on_sure_questions_before_it_reads_the_doubtful():
    assert reading_order({"a": 0.5, "b": 1, "c": 0.1, "d": 0.9}, trial=1) == ["b", "c", "a", "d"]
    assert reading_order({"a": 0.5, "b": 0.95, "d": 0.9}, trial=1, read={"d"}) == ["a", "b"]
    assert reading_order({"a": 0.5, "b": 0.95, "c": 0.1}, trial=1, settled={"c"}) == ["b", "a", "c"]
