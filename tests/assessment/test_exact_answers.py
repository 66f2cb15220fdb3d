"""Short answers that differ by a sign or a word, which the models take for the same."""

import pytest

from foke_core.assessment.answers.signs import reverses
from foke_core.assessment.feedback import write_feedback
from foke_core.assessment.grouping import group_answers
from foke_core.assessment.reading import read_work
from foke_core.assessment.suggest import suggest_marks
from foke_core.assessment.values import Assignment, Pile, Work
from foke_core.language.encoder import load_encoder

TASK = Assignment(kind="short-answer", prompt="Solve 2x + 6 < 0.", references=["x < -3"], points=2)
WRONG = ["x > -3", "x < 3"]


def pile(texts, marks):
    marks = dict.fromkeys(texts) | {text: {"overall": mark} for text, mark in marks.items()}
    readings = read_work(TASK, list(marks), load_encoder())
    listed = zip(marks.items(), readings, strict=True)
    return Pile(assignment=TASK, work=[Work(id=t, reading=r, scores=s) for (t, s), r in listed])


@pytest.mark.parametrize(
    ("answer", "point", "turned"),
    [
        ("It is skewed to the left.", "It skews the data to the right.", True),
        ("The slope is 2.5", "The slope is −2.5.", True),
        ("x ≥ 1", "x <= 1", True),
        ("The slope is minus 2.5", "The slope is -2.5.", False),
        ("Use n-1, or n - 1", "Take away 1", False),
        ("The right tail is longer than the left.", "It skews to the right.", False),
        ("cin >> p->next", "while i < n", False),
    ],
)
def test_only_an_opposite_sign_reverses_a_point(answer, point, turned):
    assert reverses(answer, point) == turned


def test_a_wrong_sign_is_neither_praised_nor_marked_with_the_right_one():
    found = pile(["x < -3", "x<-3", *WRONG, "∅", "<", ""], {})
    assert [group for group in group_answers(found) if len(group) > 1] == [["x < -3", "x<-3"]]
    kinds = {
        work.id: write_feedback(TASK, work.id, work.reading, load_encoder())[0].notes[0].kind
        for work in found.work
    }
    assert [text for text, kind in kinds.items() if kind == "strength"] == ["x < -3", "x<-3"]


def test_a_high_mark_for_a_reversed_answer_is_not_fit_to_show():
    marks = {"x < -3": 2, "x is below -3": 2, "all x < -3": 2, "no idea": 0}
    found = suggest_marks(pile(["x<-3", "x > -3"], marks))
    assert (found["x<-3"].unproven, found["x > -3"].scores["overall"] > 1) == ("", True)
    assert "contradict" in found["x > -3"].unproven


def test_symbols_get_no_mark_and_marks_that_are_all_the_same_give_no_sure_one():
    marks = dict.fromkeys(["x < -3", "x is below -3", "all x < -3"], 2)
    found = suggest_marks(pile(["x<-3", "∅", ""], marks))
    assert (found["∅"].scores, found[""].scores) == ({}, {"overall": 0})
    assert found["x<-3"].doubt >= 0.5
    assert "the same" in found["x<-3"].unproven
