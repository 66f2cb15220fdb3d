import base64
import hashlib

import pytest

from foke_core.content.errors import BadFile
from foke_core.content.richtext import image_source
from foke_core.formats.banks.recognise import read_package
from tests.banks.support import PNG, marked, moodle, moodle_item, only, read, score

RIGHT = '<answer fraction="100"><text>yes</text></answer>'


def keys(name, *items):
    return [q.key for q in read(f"<quiz>{''.join(items)}</quiz>", name).questions]


def short(name, text="Say yes.", extra=""):
    return moodle_item("shortanswer", text, RIGHT + extra, name)


def test_categories_images_maths_and_feedback_survive():
    file = f'<file name="a b.png" path="/">{base64.b64encode(PNG).decode()}</file>'
    contents = read(f"""<quiz>
        <question type="category"><category><text>$course$/top/Ratios a//b/Easy</text></category>
        </question>
        <question type="shortanswer"><questiontext format="html"><text><![CDATA[Is \\(a<b\\)?
        <img src="@@PLUGINFILE@@/a%20b.png" onerror="x()"><script>x()</script>]]></text>{file}
        </questiontext>{RIGHT}<hint format="markdown"><text>*Look*</text></hint></question>
        </quiz>""")
    question = only(contents)
    assert question.category == ["Ratios a/b", "Easy"]
    assert question.stem == r"Is \(a<b\)?"
    assert question.text.endswith(f'<img src="{image_source(PNG)}">')
    assert list(contents.images.values()) == [PNG]
    assert question.hints == ["<p><em>Look</em></p>"]


def test_a_missing_image_leaves_its_name():
    question = moodle("essay", 'Describe <img src="@@PLUGINFILE@@/my%20graph.png" alt="">')
    assert question.stem == "Describe [Image: my graph.png]"


@pytest.mark.parametrize(
    ("kind", "text", "inner", "reason"),
    [
        ("description", "Read on.", "", "nothing to answer"),
        ("stack", "Derive.", "", "“stack”"),
        ("shortanswer", "", RIGHT, "no question text"),
        ("shortanswer", "Say.", RIGHT.replace("100", "0"), "marked as right"),
        ("multichoice", "Pick.", RIGHT, "two choices"),
        ("numerical", "Count.", RIGHT, "“yes” is not a number"),
        ("cloze", "A {1:REGEXP:=a}", "", "REGEXP"),
        ("cloze", "A {1:SA:=a", "", "no closing"),
        ("cloze", "No gap.", "", "no gaps"),
        ("calculated", "Find.", RIGHT.replace("yes", "{a}"), "{a} has no values"),
        ("calculated", "Find.", RIGHT.replace("yes", "1/0"), "no result"),
        ("essay", "<div>" * 900, "", "nested"),
        ("essay", "word " * 50_000, "", "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_item_is_skipped_and_the_rest_comes_in(kind, text, inner, reason):
    contents = read(f"<quiz>{moodle_item(kind, text, inner, 'Bad')}{short('Good')}</quiz>")
    assert [question.name for question in contents.questions] == ["Good"]
    [skipped] = contents.skipped
    assert skipped.name == "Bad"
    assert reason in skipped.reason


@pytest.mark.parametrize(("text", "cause"), [("<quiz><question>", "line 1"), ("<quiz/>", "no que")])
def test_an_unusable_file_names_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


def test_keys_outlast_revision_and_saving_again():
    assert keys("a.xml", short("Slopes")) == keys("a.xml", short("Slopes", "Now say yes."))
    first = keys("questions-M1-20260101-0900.xml", short("Question 1"))
    assert first == keys("questions-M1-20260302-1015 (1).xml", short("Question 1", "Revised."))
    own = "<idnumber>slope-rule</idnumber>"
    assert keys("a.xml", short("Old", extra=own)) == keys("b.xml", short("New", extra=own))


def test_unrelated_files_do_not_share_keys():
    category = '<question type="category"><category><text>Quiz</text></category></question>'
    for item in (short("Question 1"), short("Slopes", extra="<idnumber>1</idnumber>")):
        assert keys("week1.xml", category, item) != keys("week2.xml", category, item)


def test_namesakes_have_their_own_keys_in_any_order():
    one, two = short("Same", "First."), short("Same", "Second.")
    assert keys("a.xml", one, two) == keys("a.xml", two, one)[::-1]
    assert len(set(keys("a.xml", one, one, two))) == 3


def test_cloze_gaps_have_weights_partial_credit_and_feedback():
    question = moodle(
        "cloze",
        r"{2:NM:=3,5:0.1~%50%3:1#Close} {:SAC:=Na\}} {1:MC:up~=down} {1:MR:=a~=b~c}",
    )
    assert question.points == 5
    assert question.solution == "(1) 3.5; (2) Na}; (3) down; (4) a; b"
    assert score(question, "3.55", "Na}", "down", ["a", "b"]) == 1
    result = marked(question, "2.5", "na}", "", ["a", "b", "c"])
    assert (result.score, result.feedback) == (pytest.approx(1.5 / 5), ["Close"])


def test_missing_words_offer_their_own_group():
    options = [("red", 1), ("big", 2), ("blue", 1), ("small", 2)]
    inner = "".join(f"<dragbox><text>{t}</text><group>{g}</group></dragbox>" for t, g in options)
    question = moodle("ddwtos", "A [[2]], [[1]] bus", inner)
    assert [answer.text for answer in question.parts[0].answers] == ["big", "small"]
    assert score(question, "big", "blue") == 0.5


@pytest.mark.parametrize(("grading", "expected"), [("ABSOLUTE_POSITION", 1 / 3), ("-1", 0)])
def test_ordering(grading, expected):
    inner = "".join(f"<answer><text>{text}</text></answer>" for text in "abc")
    question = moodle("ordering", "Sort.", f"<gradingtype>{grading}</gradingtype>{inner}")
    assert score(question, "a", "c", "b") == pytest.approx(expected)


def test_a_backup_gives_the_latest_version_with_its_images_and_values():
    def version(number, text):
        return f"""<question_versions><version>{number}</version><questions><question id="{number}">
        <parent>0</parent><name>Double</name><questiontext>{text}</questiontext>
        <qtype>calculated</qtype><plugin_qtype_calculated_question>
        <answers><answer id="7"><answertext>2*{{a}}</answertext><fraction>1.0000000</fraction>
        <feedback>$@NULL@$</feedback></answer></answers>
        <dataset_definitions><dataset_definition><name>a</name><dataset_items><dataset_item>
        <number>1</number><value>50</value></dataset_item></dataset_items></dataset_definition>
        </dataset_definitions><calculated_records><calculated_record><answer>7</answer>
        <tolerance>0.02</tolerance><tolerancetype>1</tolerancetype></calculated_record>
        </calculated_records></plugin_qtype_calculated_question></question></questions>
        </question_versions>"""

    digest = hashlib.sha1(PNG).hexdigest()
    latest = version(10, 'Double {a}. &lt;img src="@@PLUGINFILE@@/a.png"&gt;')
    bank = f"""<question_categories><question_category id="1"><name>top</name></question_category>
        <question_category id="2"><name>Sums</name><parent>1</parent><question_bank_entries>
        <question_bank_entry><question_version>{latest}{version(9, "Old")}</question_version>
        </question_bank_entry></question_bank_entries></question_category></question_categories>"""
    listing = f"""<files><file><contenthash>{digest}</contenthash><component>question</component>
        <filearea>questiontext</filearea><itemid>10</itemid><filepath>/</filepath>
        <filename>a.png</filename></file></files>"""
    files = {"questions.xml": bank.encode(), "files.xml": listing.encode()}
    contents = read_package({"moodle_backup.xml": b"", f"files/{digest[:2]}/{digest}": PNG} | files)
    question = only(contents)
    assert (question.stem, question.category) == ("Double {a}.", ["Sums"])
    assert list(contents.images.values()) == [PNG]
    assert [score(question, entry) for entry in ("102", "103")] == [1, 0]
    assert marked(question, "100").feedback == []


def two_answers(right, wrong, fraction=100):
    answer = '<answer fraction="{}"><text><![CDATA[{}]]></text></answer>'
    return answer.format(fraction, right) + answer.format(0, wrong)


@pytest.mark.parametrize(
    ("right", "wrong", "key"),
    [("Falso", "Verdadero", "Falso"), ("F", "T", "F"), ("<p>False</p>", "<p>True</p>", "False")],
)
def test_the_order_of_true_and_false_does_not_decide_the_key(right, wrong, key):
    assert moodle("truefalse", "Ice is hot.", two_answers(right, wrong)).solution == key


def test_a_question_on_which_nobody_could_earn_full_marks_is_skipped():
    item = moodle_item("multichoice", "Which?", two_answers("a", "b", fraction=1))
    assert read(f"<quiz>{item}</quiz>").skipped[0].reason == "Its best answer earns only 1%."
    assert read("Which? {=%50%a}", "a.gift").skipped[0].reason == "Its best answer earns only 50%."
