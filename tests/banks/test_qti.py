import pytest

from foke_core.formats.banks.recognise import read_package
from tests.banks.support import PNG, marked, only, read, score


def material(text):
    return f'<material><mattext texttype="text/html"><![CDATA[{text}]]></mattext></material>'


def choices(ident, *texts, many=False):
    labels = "".join(f'<response_label ident="{t}">{material(t)}</response_label>' for t in texts)
    return (
        f'<response_lid ident="{ident}" rcardinality="{"Multiple" if many else "Single"}">'
        f"<render_choice>{labels}</render_choice></response_lid>"
    )


def rule(tests):
    return (
        f"<respcondition><conditionvar>{tests}</conditionvar><setvar>100</setvar></respcondition>"
    )


def equal(value, ident="r"):
    return f'<varequal respident="{ident}">{value}</varequal>'


def quiz(kind, text, inputs, rules="", extra=""):
    return f"""<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
    <assessment ident="quiz" title="Week 1"><section><item ident="i" title="Question">
    <itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel>
    <fieldentry>{kind}</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
    <presentation>{material(text)}{inputs}</presentation><resprocessing>{rules}</resprocessing>
    {extra}</item></section></assessment></questestinterop>"""


BOX = '<response_str ident="r"><render_fib/></response_str>'
NUMBER_BOX = BOX.replace("<render_fib", '<render_fib fibtype="Decimal"')


@pytest.mark.parametrize(("kind", "partly"), [("multiple_answers_question", 0.5), ("other", 0)])
def test_canvas_gives_partial_credit_that_its_file_does_not_state(kind, partly):
    tests = f"<and>{equal('a')}{equal('b')}<not>{equal('c')}</not></and>"
    question = only(read(quiz(kind, "Pick.", choices("r", *"abc", many=True), rule(tests))))
    picks = (["a", "b"], ["a"], ["a", "b", "c"], ["a", "c"])
    assert [score(question, pick) for pick in picks] == [1, partly, partly, 0]


def test_a_star_is_only_a_star_in_canvas():
    question = only(read(quiz("short_answer_question", "Type.", BOX, rule(equal("A*b")))))
    assert [score(question, text) for text in ("a*B", "axb")] == [1, 0]


def test_every_listed_text_fills_a_canvas_blank():
    inputs = choices("response_x", "red", "crimson") + choices("response_y", "blue")
    rules = rule(equal("red", "response_x")) + rule(equal("blue", "response_y"))
    question = only(read(quiz("fill_in_multiple_blanks_question", "[y], [x], [z]", inputs, rules)))
    assert question.stem == "_____, _____, [z]"
    assert (score(question, "Blue", "crimson"), score(question, "blue", "")) == (1, 0.5)


def test_a_range_includes_its_ends():
    tests = '<vargte respident="r">0.1</vargte><varlte respident="r">0.3</varlte>'
    question = only(read(quiz("numerical_question", "Guess.", NUMBER_BOX, rule(tests))))
    assert [score(question, text) for text in ("0.1", "0.3", "0.31")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("formula", "kept"), [("x^2/3", "round({x}**2/3, 1)"), ("unknown(x)", "{canvas answer}")]
)
def test_a_formula_question_is_marked_by_canvas_s_rounded_answers(formula, kept):
    extra = f"""<itemproc_extension><calculated><answer_tolerance>1%</answer_tolerance>
    <formulas decimal_places="1"><formula>{formula}</formula></formulas><var_sets>
    <var_set><var name="x">2</var><answer>1.3</answer></var_set></var_sets>
    </calculated></itemproc_extension>"""
    text = r"\(\frac{x}{3}\) at [x]"
    question = only(read(quiz("calculated_question", text, NUMBER_BOX, extra=extra)))
    assert (question.stem, question.solution) == (r"\(\frac{ x}{3}\) at {x}", kept)
    assert [score(question, text) for text in ("1.3", "1.31", "1.333")] == [1, 1, 0]


def test_a_cartridge_is_read_from_canvas_s_own_copy():
    text = '<img src="$IMS-CC-FILEBASE$/a%20b.png?x=1"><img data-equation-content="x^2" src="/e">'
    files = {
        "imsmanifest.xml": b"<manifest/>",
        "quiz/assessment_qti.xml": quiz("essay_question", "The poorer copy", BOX).encode(),
        "non_cc_assessments/quiz.xml.qti": quiz("essay_question", text, BOX).encode(),
        "web_resources/a b.png": PNG,
        "broken.xml": b"<questestinterop><item>",
    }
    contents = read_package(files)
    assert [question.stem for question in contents.questions] == [r"\(x^2\)"]
    assert list(contents.images.values()) == [PNG]
    assert [skipped.name for skipped in contents.skipped] == ["broken.xml"]
    assert read_package({"lesson.md": b"# Sums"}) is None


def test_a_quiz_that_draws_on_an_absent_bank_says_so():
    contents = read("""<questestinterop><assessment><section title="Pool"><selection_ordering>
        <selection><sourcebank_ref>gone</sourcebank_ref></selection></selection_ordering>
        </section></assessment></questestinterop>""")
    assert "not in this file" in contents.skipped[0].reason


def item(declarations, body, rest=""):
    return f"""<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="i">
    {declarations}<itemBody>{body}</itemBody>{rest}</assessmentItem>"""


def declared(ident, *values, cardinality="single", base="identifier", mapping=""):
    right = "".join(f"<value>{value}</value>" for value in values)
    return f"""<responseDeclaration identifier="{ident}" cardinality="{cardinality}"
    baseType="{base}"><correctResponse>{right}</correctResponse>{mapping}</responseDeclaration>"""


def options(tag, letters):
    return "".join(f'<{tag} identifier="{letter}">{letter}</{tag}>' for letter in letters)


def test_qti2_keeps_feedback_and_the_marker_s_notes_out_of_the_question():
    body = """<rubricBlock view="scorer">It is a.</rubricBlock>
    <choiceInteraction responseIdentifier="R"><prompt>Is <math><msup><mi>x</mi><mn>2</mn></msup>
    </math> even?</prompt><simpleChoice identifier="a">a<feedbackInline>Yes.</feedbackInline>
    </simpleChoice><simpleChoice identifier="b">b</simpleChoice></choiceInteraction>"""
    rest = '<modalFeedback identifier="incorrect">Try x = 3.</modalFeedback>'
    question = only(read(item(declared("R", "a"), body, rest)))
    assert (question.stem, question.choices) == (r"Is \({x}^{2}\) even?", ["a", "b"])
    assert question.guidance == "It is a."
    assert [marked(question, pick).feedback for pick in "ab"] == [["Yes."], ["Try x = 3."]]


def test_qti2_scores_by_its_table_where_it_has_one():
    body = f"Pick.<choiceInteraction responseIdentifier='R'>{options('simpleChoice', 'abc')}"
    body += "</choiceInteraction>"
    mapping = """<mapping defaultValue="-1"><mapEntry mapKey="a" mappedValue="3"/>
        <mapEntry mapKey="b" mappedValue="1"/></mapping>"""
    for table, expected in ((mapping, [0.75, 0.75]), ("", [0, 0])):
        question = only(
            read(item(declared("R", *"ab", cardinality="multiple", mapping=table), body))
        )
        assert [score(question, pick) for pick in (["a"], ["a", "b", "c"])] == expected
        assert score(question, ["a", "b"]) == 1


def test_qti2_gaps():
    body = f"""<p><textEntryInteraction responseIdentifier="A"/> is
    <inlineChoiceInteraction responseIdentifier="B">{options("inlineChoice", "xy")}
    </inlineChoiceInteraction>.</p>"""
    question = only(read(item(declared("A", "2.5", base="float") + declared("B", "y"), body)))
    assert question.stem.split() == ["_____", "is", "_____."]
    assert (score(question, "2.50", "y"), score(question, "2", "y")) == (1, 0.5)


def test_qti2_words_dragged_into_gaps():
    body = f"""<gapMatchInteraction responseIdentifier="R">{options("gapText", "xyz")}
    <p>From <gap identifier="G"/> to <gap identifier="H"/></p></gapMatchInteraction>"""
    question = only(read(item(declared("R", "z G", "x H", cardinality="multiple"), body)))
    assert (question.stem, question.solution) == ("From _____ to _____", "(1) z; (2) x")
