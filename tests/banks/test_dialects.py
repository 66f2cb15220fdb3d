"""QTI 1.2 as Blackboard and Canvas's New Quizzes write it."""

import pytest

from foke_core.formats.reading import read_file
from tests.banks.support import only, read, score
from tests.banks.test_qti import BOX, NUMBER_BOX, choices, equal, material, quiz, rule
from tests.formats.samples import as_zip


def block(text):
    return (
        '<flow class="FORMATTED_TEXT_BLOCK"><material><mat_extension><mat_formattedtext '
        f'type="HTML">&lt;p&gt;{text}&lt;/p&gt;</mat_formattedtext></mat_extension>'
        "</material></flow>"
    )


def picks(ident, labels, count="Single"):
    shown = "".join(f'<response_label ident="{i}">{t}</response_label>' for i, t in labels.items())
    return (
        f'<response_lid ident="{ident}" rcardinality="{count}"><render_choice shuffle="No">'
        f"<flow_label>{shown}</flow_label></render_choice></response_lid>"
    )


def praised(tests, scored=True):
    change = '<setvar variablename="SCORE" action="Set">SCORE.max</setvar>' if scored else ""
    return (
        f"<respcondition><conditionvar>{tests}</conditionvar>{change}"
        '<displayfeedback linkrefid="correct"/></respcondition>'
    )


def pool(kind, inputs, rules, beside="", partial="false"):
    items = "".join(
        f"<item><itemmetadata><bbmd_asi_object_id>_{n}_1</bbmd_asi_object_id><bbmd_questiontype>"
        f"{kind}</bbmd_questiontype><bbmd_partialcredit>{partial}</bbmd_partialcredit>"
        f'</itemmetadata><presentation><flow><flow class="QUESTION_BLOCK">{block(f"Ask {n}")}'
        f'</flow><flow class="RESPONSE_BLOCK">{inputs}</flow>{beside}</flow></presentation>'
        f'<resprocessing>{rules}<respcondition title="incorrect"><conditionvar><other/>'
        '</conditionvar><setvar action="Set">0.0</setvar></respcondition></resprocessing></item>'
        for n in (1, 2)
    )
    bank = f'<questestinterop><assessment title="Pool">{items}</assessment></questestinterop>'
    return read_file("a.zip", as_zip({"imsmanifest.xml": "<manifest/>", "res00001.dat": bank}))


ABC = {f"id-{text}": block(text) for text in "abc"}
RANGE = "<vargte>4.5</vargte><varlte>5.5</varlte>"


@pytest.mark.parametrize(
    ("kind", "inputs", "rules", "right", "wrong"),
    [
        ("Multiple Choice", picks("r", ABC), praised(equal("id-b")), "b", "a"),
        (
            "Multiple Answer",
            picks("r", ABC, "Multiple"),
            praised(f"<and>{equal('id-a')}<not>{equal('id-b')}</not>{equal('id-c')}</and>"),
            ["a", "c"],
            ["a"],
        ),
        ("Fill in the Blank", BOX, praised(equal("Rome"), scored=False), "rome", "Roma"),
        ("Numeric", NUMBER_BOX, praised(RANGE + equal("5.0"), scored=False), "5.4", "5.6"),
    ],
)
def test_blackboard_keys(kind, inputs, rules, right, wrong):
    first, second = pool(kind, inputs, rules).questions
    assert (first.stem, score(first, right), score(first, wrong)) == ("Ask 1", 1, 0)
    assert first.key != second.key


def test_blackboard_matching_joins_its_two_lists():
    rows = "".join(
        f"<flow>{picks(row, {f'{row}{n}': '' for n in range(3)})}{block(row)}</flow>"
        for row in ("dog", "cat")
    )
    shared = "".join(f"<flow>{block(text)}</flow>" for text in ("miaow", "moo", "woof"))
    rules = praised(equal("dog2", "dog"), scored=False) + praised(
        equal("cat0", "cat"), scored=False
    )
    beside = f'<flow class="RIGHT_MATCH_BLOCK">{shared}</flow>'
    question = pool("Matching", rows, rules, beside).questions[0]
    assert (question.stem, question.solution) == ("Ask 1\ndog\ncat", "dog → woof; cat → miaow")
    assert score(question, "woof", "moo") == 0.5


@pytest.mark.parametrize(
    ("kind", "partial"), [("Jumbled Sentence", ""), ("Calculated", ""), ("Multiple Answer", "true")]
)
def test_a_blackboard_type_is_not_taken_for_one_that_looks_like_it(kind, partial):
    found = pool(kind, picks("r", ABC, "Multiple"), praised(equal("id-a")), partial=partial)
    assert not found.questions
    assert kind in found.skipped[0].reason


def blank(way):
    inputs = choices("response_x", "Rome").replace("<response_label", f"<response_label {way}")
    return read(quiz("fill_in_multiple_blanks_question", "In [x].", inputs, rule(equal("Rome"))))


@pytest.mark.parametrize(
    ("way", "scores"),
    [
        ("TextContainsAnswer", [1, 1, 1]),
        ("TextEquivalence", [1, 0, 0]),
        ("TextInChoices", [1, 1, 0]),
    ],
)
def test_a_new_quizzes_blank_is_marked_in_its_own_way(way, scores):
    question = only(blank(f'scoring_algorithm="{way}"'))
    assert [score(question, text) for text in ("Rome", "rome", "old Rome")] == scores


@pytest.mark.parametrize("way", ["TextRegex", "TextCloseEnough"])
def test_a_blank_that_foke_would_mark_otherwise_is_skipped(way):
    assert "cannot mark a blank" in blank(f'scoring_algorithm="{way}"').skipped[0].reason


def test_a_question_keeps_the_passage_that_it_is_about():
    parent = "<fieldlabel>parent_stimulus_item_ident</fieldlabel><fieldentry>p</fieldentry>"
    passage = (
        f'<item ident="p"><presentation>{material("<p>Ice floats.</p>")}</presentation></item>'
    )
    source = quiz("essay_question", "<p>Why?</p>", BOX).replace("<section>", f"<section>{passage}")
    source = source.replace("</qtimetadata>", f"<field>{parent}</field></qtimetadata>")
    assert read(source).questions[0].stem == "Ice floats.\nWhy?"


def test_one_rule_may_accept_several_numbers():
    rules = rule(f"<or>{equal('2')}{equal('-2')}</or>")
    question = only(read(quiz("numerical_question", "x² = 4", NUMBER_BOX, rules)))
    assert [score(question, text) for text in ("2", "-2", "0")] == [1, 1, 0]
