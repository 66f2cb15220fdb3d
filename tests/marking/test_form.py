import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from foke_lti.courses.answering.form import question_form, read_response
from tests.banks.strategies import PARTS, questions
from tests.banks.support import gift, moodle
from tests.marking.pages import page_of, sent


def form_of(question, seed=0, **options):
    return page_of(f"<form>{question_form(question, seed, **options)}</form>")


def order(question, seed):
    return "".join(form_of(question, seed).xpath("//label/span/text()"))


@pytest.mark.parametrize("kind", PARTS)
@settings(max_examples=8)
@given(data=st.data())
def test_a_shown_response_is_posted_back_the_same_from_labelled_inputs(kind, data):
    question = data.draw(questions(kind))
    response = [["1"] if part.picked else ['"><b>&'] for part in question.parts]
    form = form_of(question, data.draw(st.integers(0, 99)), response=response)
    assert read_response(question, sent(form)) == response
    for field in form.xpath("//input|//select"):
        assert field.get("aria-label") or field.label is not None or field.xpath("parent::label")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("::A::Pick. {=a#Yes ~b ####Why}", "::A::Pick. {~a =b}"),
        ("::A::Type. {=secret}", "::A::Type. {=a much longer one}"),
        ("::A::Count. {#5:1}", "::A::Count. {#-123456.5}"),
    ],
)
def test_the_page_does_not_depend_on_the_key(one, other):
    assert question_form(gift(one), 3) == question_form(gift(other), 3)


def test_matching_gives_nothing_away_by_order_or_value():
    question = gift("Pair. {=a -> 1 =b -> 2 =c -> 3}")
    assert len({form_of(question, seed).xpath("string(//select)") for seed in range(20)}) > 3
    values = form_of(question).xpath("//option[@value!='']/@value")
    assert len(set(values)) == 9
    assert read_response(question, QueryDict("part-0=0&part-1=1")) == [[], [], []]


def test_choices_are_shuffled_only_where_the_author_allows():
    question = gift("Pick. {=a ~b ~c}")
    assert order(question, 4) == order(question, 4)
    assert len({order(question, seed) for seed in range(20)}) > 3
    question.parts[0].shuffle = False
    assert {order(question, seed) for seed in range(20)} == {"abc"}


def test_gaps_stand_in_the_text_unless_maths_is_involved():
    text = r"<p>A {1:SA:=a}, \(x = {1:NM:=2}\), {1:MC:=\(y^2\)~b}.</p>"
    code = '<pre><code class="language-python">print({1:SA:=x})</code></pre>'
    form = form_of(moodle("cloze", text + code))
    assert form.xpath("//p/input/@name|//pre//input/@name") == ["part-0", "part-3"]
    assert form.xpath("//div[@class='field']/input/@name") == ["part-1"]
    assert form.xpath("//label[input/@type='radio']//msup")
    assert not form.xpath("//select")


def test_a_disabled_form_posts_nothing():
    form = form_of(moodle("cloze", "{1:SA:=a} {1:MC:=a~b}"), response=[["x"], ["0"]], disabled=True)
    assert (len(form.xpath("//*[@disabled]")), sent(form)) == (2, QueryDict())
