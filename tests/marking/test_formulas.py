import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.assessment.marking import Unanswered
from foke_core.content.formula import BadFormula, parse_algebra, parse_formula
from foke_core.content.question import Answer, Part, Question
from tests.banks.support import score


def algebra(key):
    part = Part(kind="algebra", answers=[Answer(text=key, credit=1)])
    return Question(key="k", name="n", type="algebraic", text="Simplify.", parts=[part])


@pytest.mark.parametrize(
    ("key", "entry"),
    [
        ("2x+1", "1+2x"),
        ("2x+1", "x*2 − (−1)"),
        ("x^2-1", "(x+1)(x-1)"),
        ("x^2", "x²"),
        ("-x^2", "-(x**2)"),
        ("x/2", "0,5x"),
        ("x/8 + 3.1416", "0,125x + 3,1416"),
        ("2ab", "b a * 2"),
        ("(x-3)^8", "(x^2-6x+9)^4"),
        ("1", "sin(t)^2 + cos(t)^2"),
        ("0", "(x+1)^2 - x^2 - 2x - 1"),
        ("sqrt(x^2)", "|x|"),
        ("sqrt(x-50)", "(x-50)^(1/2)"),
        ("ln(xyz)", "ln x + ln y + ln z"),
        ("2pi r", "2πr"),
        ("e^(2x)", "exp(x)^2"),
        ("y = 2x + 1", "4x - 2y = -2"),
    ],
)
def test_equal_expressions(key, entry):
    assert score(algebra(key), entry) == 1


@pytest.mark.parametrize(
    ("key", "entry"),
    [
        ("2x+1", "2x-1"),
        ("2x+1", "2y+1"),
        ("x", "|x|"),
        ("x/3", "0.333x"),
        ("x^20", "x^20+1"),
        ("x", "1/0"),
        ("x", "9^9^9^9"),
        ("x", "10^30 - 10^30"),
        ("y = 2x", "x = x"),
        ("y = 2x", "2x = 2y"),
        ("y = 2x", "2x"),
    ],
)
def test_unequal_expressions(key, entry):
    assert score(algebra(key), entry) == 0


@pytest.mark.parametrize(
    "entry",
    ["2x+", "(x", "x2", "1 1/2", "sin 2x", "x=1=2", "(" * 400, "-" * 400, "__import__('os')"],
)
def test_unreadable_algebra_is_not_a_wrong_answer(entry):
    with pytest.raises(Unanswered, match="cannot be read"):
        score(algebra("x"), entry)


def test_a_capital_for_a_small_letter_is_pointed_out():
    with pytest.raises(Unanswered, match="write x, not X"):
        score(algebra("2x+1"), "2X+1")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * {a} ** 2", 50),
        ("2 ** -1 - {a} / 2 / 2", -0.5),
        ("round(2.5) + round(1.005, 2)", 4.01),
        ("max(1, {a}, 2) % 3", 1),
        ("log(exp(2)) + log(8, 2) + sin(pi() / 2)", 6),
        ("1.5e2", 150),
    ],
)
def test_an_author_s_formula(text, value):
    assert parse_formula(text).value({"a": 4}) == pytest.approx(value)


@given(st.lists(st.integers(-9, 9), min_size=4, max_size=4))
def test_a_product_equals_its_expansion_and_nothing_near_it(numbers):
    a, b, c, d = numbers
    question = algebra(f"({a}x + {b})({c}x + {d})")
    expanded = f"{a * c}x^2 + {a * d + b * c}x + {b * d}"
    assert (score(question, expanded), score(question, f"{expanded} + 0.001")) == (1, 0)


@given(st.lists(st.sampled_from([*"x2.^-*/()|,=²٣ {}", "sin", "pi", "round", "9e999"])))
def test_any_text_is_a_number_or_a_clear_refusal(pieces):
    with contextlib.suppress(BadFormula):
        for side in parse_algebra("".join(pieces)):
            assert not math.isinf(side.value(dict.fromkeys(side.variables, 2.0)))
