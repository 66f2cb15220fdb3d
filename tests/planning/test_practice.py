import random
from datetime import UTC, datetime, timedelta

import pytest

from foke_core.content.richtext import plain_text
from foke_core.planning.practice import choose_question, gap
from foke_core.planning.reading import arrange
from foke_core.planning.values import Try
from tests.support.engine import lesson

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)


def tried(right, hours_ago):
    return Try(right, NOW - timedelta(hours=hours_ago))


def choose(history, chances=None):
    return {choose_question(history, chances or {}, NOW, random.Random(n)) for n in range(20)}


def test_a_new_question_is_neither_the_easiest_nor_the_hardest():
    assert choose({1: [], 2: [], 3: [], 4: []}, {1: 0.98, 2: 0.72, 3: 0.2, 4: 0.66}) == {2, 4}


def test_a_missed_question_waits_and_then_takes_turns_with_new_ones():
    assert choose({1: [tried(False, 0.1)], 2: []}) == {2}
    assert choose({1: [tried(False, 2)], 2: []}) == {1}
    assert choose({1: [tried(False, 2)], 2: [], 3: [tried(False, 2), tried(True, 0)]}) == {2}


def test_no_question_comes_twice_running():
    assert choose({1: [tried(False, 0.1)], 2: [tried(True, 1)]}) == {2}


def test_gaps_grow_with_days_of_success_and_not_with_cramming():
    days = [tried(True, 24 * n) for n in (30, 10, 0)]
    assert gap([*days, tried(False, 0)]) < gap(days[:1]) < gap(days[:2]) < gap(days)
    assert gap([tried(True, 2), tried(True, 1)]) == gap(days[:1])


@pytest.mark.parametrize("label", ["**Example.** ", "Example 2\n\n"])
def test_a_reading_is_rearranged_and_loses_nothing(label):
    picture = "![A wall](https://example.org/wall.png)"
    text = f"# Area\n\nMultiply, as x < y {picture} shows.\n\n{picture}\n\n{label}A wall is 2 by 3."
    document = lesson("area.md", text + "\n\nSo it covers 6.")
    moved = arrange(document, [0], figures_first=True, example_first=True)
    [(_, rest)] = moved.sections
    assert rest.text == "Multiply, as x < y shows."
    assert (len(moved.figures), rest.html.count("<img")) == (1, 1)
    assert f"{rest.text}\n{plain_text(moved.example)}" == document.sections[0].text
    [(_, whole)] = arrange(document, [0], figures_first=False, example_first=False).sections
    assert (whole.text, whole.html.count("<img")) == (document.sections[0].text, 2)
