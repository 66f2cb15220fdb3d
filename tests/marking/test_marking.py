import pytest

from foke_core.assessment.marking import Unanswered, mark
from foke_core.content.variants import variant
from tests.banks.support import gift, marked, moodle, score


def calculated(formula, settings, text="Divide {a} by 3, not {=2*{a}}."):
    rows = "".join(f"<dataset_item><value>{value}</value></dataset_item>" for value in (-10, 1))
    return moodle(
        "calculated",
        text,
        f"""<answer fraction="100"><text>{formula}</text>{settings}</answer><dataset_definitions>
        <dataset_definition><name><text>a</text></name><dataset_items>{rows}</dataset_items>
        </dataset_definition></dataset_definitions>""",
    )


def test_several_choices_add_up_between_nothing_and_everything():
    question = gift("Pick. {~%33.33333%a ~%33.33333%b ~%33.33333%c ~%-100%d}")
    assert score(question, ["a", "b", "c"]) == 1
    assert score(question, ["a", "b"]) == pytest.approx(2 / 3)
    assert score(question, ["a", "d"]) == 0
    assert mark(question, [["0", "0", "0"]], 0).score == pytest.approx(1 / 3)


def test_a_mark_says_what_was_given_what_is_right_and_why():
    question = gift("Pair. {=a -> 1 =b -> 2 = -> 3 ####See the table.}")
    question.partial_feedback, question.right_feedback = "Nearly.", "Good."
    result = marked(question, "1", "")
    assert (result.score, result.given) == (0.5, "a → 1; b → (blank)")
    assert result.feedback == ["Nearly.", "See the table."]
    assert result.right_answer == "<ul><li>a → 1</li><li>b → 2</li></ul>"


@pytest.mark.parametrize(
    ("pattern", "entry", "expected"),
    [
        ("Paris", "  pARIS ", 1),
        ("Paris", "Paris, France", 0),
        ("den*tor", "denominator", 1),
        ("ab*ba", "aba", 0),
        ("*a*b*", "b then a", 0),
        (r"2\*3", "2*3", 1),
        (r"2\*3", "2x3", 0),
        ("a.c", "abc", 0),
        ("café", "cafe\u0301", 1),
        ("it's", "it’s", 1),
        ("*a" * 40 + "b", "a" * 400, 0),
    ],
)
def test_short_answers(pattern, entry, expected):
    assert score(gift(f"Type. {{={pattern}}}"), entry) == expected


@pytest.mark.parametrize(
    "entry",
    ["1500.3", "1500,3", "1.500,3", "+1 500.3", "1,500.3", "1.5003e3", "1.5003×10^3", "1500.4"],
)
def test_numbers_as_students_write_them(entry):
    assert score(gift("How many? {#1500.3:0.1}"), entry) == 1


@pytest.mark.parametrize(
    "entry",
    ["", " ", "five", "1/2", "5 apples", "1,500", "1.2.3", "1 2", "nan", "1e999", "9" * 999],
)
def test_an_unreadable_number_is_not_a_wrong_answer(entry):
    with pytest.raises(Unanswered):
        mark(gift("How many? {#5}"), [[entry]], 0)


@pytest.mark.parametrize("response", [[], [[]], [["2"]], [["-1"]], [["0", "1"]], [["x"]]])
def test_a_choice_that_was_not_offered_is_not_a_wrong_answer(response):
    with pytest.raises(Unanswered):
        mark(gift("Pick. {=a ~b}"), response, 0)


def test_an_essay_is_not_marked_here():
    with pytest.raises(Unanswered, match="homework"):
        mark(gift("Explain. {}"), [["Because."]], 0)


@pytest.mark.parametrize(
    ("entry", "expected"), [("2 m", 1), ("200cm", 1), ("2", 0.75), ("2 cm", 0.75), ("3 m", 0)]
)
def test_units_convert_and_a_wrong_one_costs(entry, expected):
    units = "".join(
        f"<unit><unit_name>{name}</unit_name><multiplier>{size}</multiplier></unit>"
        for name, size in (("m", 1), ("cm", 100))
    )
    settings = "<unitgradingtype>1</unitgradingtype><unitpenalty>0.25</unitpenalty>"
    answer = '<answer fraction="100"><text>2</text></answer>'
    question = moodle("numerical", "How long?", f"{answer}{settings}<units>{units}</units>")
    assert score(question, entry) == expected


@pytest.mark.parametrize(
    ("kind", "inside", "outside"), [(1, "-5", "-4.9"), (2, "-10.5", "-10.6"), (3, "-6.7", "-6.6")]
)
def test_each_kind_of_tolerance(kind, inside, outside):
    question = calculated("{a}", f"<tolerance>0.5</tolerance><tolerancetype>{kind}</tolerancetype>")
    assert (score(question, inside), score(question, outside)) == (1, 0)


def test_the_seed_picks_the_values_that_are_shown_and_marked():
    question = calculated("{a}/3", "<tolerance>0.001</tolerance>")
    assert variant(question, 2).stem == "Divide -10 by 3, not -20."
    assert [score(question, "-3.333", seed=seed) for seed in (2, 3)] == [1, 0]
    # The author's two decimals would be marked wrong, so a third is shown.
    assert marked(question, "0", seed=3).right_answer == "0.333"


def test_the_same_words_count_once_where_the_author_says_so():
    question = moodle("cloze", "{1:SA:=a~=b} and {1:SA:=a~=b}")
    question.no_repeats = True
    assert (score(question, "b", "a"), score(question, "a", "A")) == (1, 0.5)
    assert question.solution == "(1) a; (2) b"
