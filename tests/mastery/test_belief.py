from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.tracing.mastery import (
    Level,
    Observation,
    eases,
    final_mastery,
    level_of,
    shares,
)
from tests.support.mastery import trace

START = datetime(2027, 1, 4, tzinfo=UTC)
hours = st.integers(0, 4000).map(lambda n: timedelta(hours=n))
answers = st.builds(
    Observation,
    question=st.integers(0, 5),
    score=st.floats(0, 1),
    at=hours.map(START.__add__),
    guess=st.sampled_from([0, 0.25, 0.5]),
    hints=st.integers(0, 3),
    ease=st.floats(0.15, 0.85),
    weight=st.floats(0, 3),
)
histories = st.lists(answers, min_size=1, max_size=40).map(
    lambda each: sorted(each, key=lambda answer: answer.at)
)


def run(*scores, same_question=False, later=timedelta(0), **facts):
    history = [
        Observation(0 if same_question else n, score, START + timedelta(minutes=n), **facts)
        for n, score in enumerate(scores)
    ]
    return trace(history, history[-1].at + later)


@given(histories, answers, hours, hours)
def test_a_right_answer_never_lowers_mastery_nor_a_wrong_one_raises_it(history, new, wait, look):
    at = history[-1].at + wait
    before = trace(history, at + look).value
    right, wrong = (trace([*history, replace(new, score=s, at=at)], at + look) for s in (1, 0))
    assert wrong.value - 1e-9 <= before <= right.value + 1e-9
    assert right.before == wrong.before == before
    assert 0 < right.low < right.value < right.high < 1


@given(histories, answers)
def test_a_right_answer_that_is_reported_late_does_not_lower_it_either(history, late):
    both = sorted([*history, replace(late, question="new", score=1)], key=lambda each: each.at)
    assert trace(both).value >= trace(history, both[-1].at).value - 1e-9


def test_one_percentage_never_shows_with_two_levels():
    shown = {(f"{n / 997:.0%}", level_of(n / 997, answers=5)) for n in range(998)}
    assert len(shown) == 101


@given(histories, hours)
def test_the_shares_of_the_answers_account_for_the_value(history, wait):
    history = [replace(each, score=round(each.score)) for each in history]
    now = history[-1].at + wait
    found = shares(history, now)
    right = sum(share for share, each in zip(found, history, strict=True) if each.score)
    assert right + (1 - sum(found)) / 2 == pytest.approx(trace(history, now).value)


def test_levels_wait_for_evidence_and_the_range_narrows_with_it():
    one, three, none = run(1), run(1, 1, 1), run(0, 0)
    assert [one.level, three.level, none.level] == [Level.UNSURE, Level.STRONG, Level.WEAK]
    few, many = run(1, 0), run(*[1, 0] * 8)
    assert many.high - many.low < 0.75 * (few.high - few.low)


def test_what_is_known_fades_and_nobody_improves_by_waiting():
    term = timedelta(days=90)
    fresh, stale = run(1, 1, 1), run(1, 1, 1, later=term)
    assert (stale.level, stale.faded) == (Level.LEARNING, fresh.value - stale.value)
    assert stale.high - stale.low > fresh.high - fresh.low
    assert run(0, 0, later=term).value == run(0, 0).value


def test_recent_answers_weigh_most_and_partial_credit_lies_between():
    assert run(0, 0, 0, 1, 1, 1).value > 0.5 > run(1, 1, 1, 0, 0, 0).value
    assert run(0, 0).value < run(0.3, 0.3).value < 0.5 < run(0.8, 0.8).value < run(1, 1).value


@pytest.mark.parametrize(
    "weaker", [{"same_question": True}, {"guess": 0.5}, {"hints": 1}, {"ease": 0.8}]
)
def test_repeats_guesses_hints_and_easy_questions_prove_less(weaker):
    assert 0.5 < run(1, 1, **weaker).value < run(1, 1).value


def test_repeating_a_question_all_day_does_not_make_a_concept_strong():
    drilled = run(0, *[1] * 60, same_question=True)
    assert drilled.value == pytest.approx(run(0, 1, 1, same_question=True).value, abs=0.001)
    assert run(*[1] * 60, same_question=True).level != Level.STRONG


def test_ease_is_measured_against_the_same_concept():
    scores = [(q, float(n < right)) for q, right in enumerate([18, 6, 2]) for n in range(20)]
    found = eases(scores, {0: ["a"], 1: ["a"], 2: ["b"]})
    assert found[0] > 0.7 > 0.3 > found[1]
    assert found[2] == pytest.approx(0.5, abs=0.1)


def test_solving_the_hard_question_says_more_than_solving_the_easy_one():
    log = [
        (n, q, ["a"], float((n > 0) == (q == "easy")), 0) for n in range(9) for q in ("easy", "x")
    ]
    log += [("only easy", "easy", ["a"], 1, 0), ("only hard", "x", ["a"], 1, 0)]
    found = final_mastery(log)
    assert found["only hard"]["a"] > found["only easy"]["a"] > 0.5
