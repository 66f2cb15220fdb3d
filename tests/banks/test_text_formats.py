import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.formats.banks.recognise import read_bank
from tests.banks.strategies import words
from tests.banks.support import gift, marked, moodle_item, only, read, score

RIGHT = '<answer fraction="100"><text>{}</text></answer>'
GIFT = """// [id:sum-rule] [tag:sums]
::Sum::What is 1 + 1? {=two#Sí. ~three ####Count on.}

::Cat::A cat is an animal. {T#Think again.#Right.}
"""
AIKEN = "Which is a café?\nA) A shop\nB) A fruit\nANSWER: A\n\nPick b.\nA. a\nB. b\nANSWER: B\n"


@pytest.mark.parametrize(
    ("source", "kind", "stem", "solution"),
    [
        ("A {~dog =cat} purrs.", "single-choice", "A _____ purrs.", "cat"),
        ("Even? {~%50%2 ~%50%4 ~%-100%5}", "multiple-choice", "Even?", "2; 4"),
        ("Ice is hot.{false}", "true-false", "Ice is hot.", "False"),
        ("Say hi. {=hi =hello}", "short-answer", "Say hi.", "hi"),
        ("Pi? {#3.1..3.2}", "numerical", "Pi?", "3.15"),
        ("Half? {#0,5:0,01}", "numerical", "Half?", "0.5"),
        ("Pair. {=a -> 1 =b -> 2 = -> 3}", "matching", "Pair.\na\nb", "a → 1; b → 2"),
        ("::Why::Explain. {}", "essay", "Explain.", ""),
        (r"Is \(\frac{1}{2}<a\) so? {T}", "true-false", r"Is \(\frac{1}{2}<a\) so?", "True"),
        ("Solve. {\n=x = 2\n\n~x = 3\n}", "single-choice", "Solve.", "x = 2"),
        ("::C::<pre>d = {}\n\n// c\n</pre>{=a ~b}", "single-choice", "d = {}\n// c", "a"),
    ],
)
def test_gift_types_as_people_write_them(source, kind, stem, solution):
    question = only(read(source))
    assert (question.type, question.stem, question.solution) == (kind, stem, solution)


def test_gift_notes_and_feedback():
    choice, statement = read(GIFT).questions
    assert (choice.key, choice.tags) == ("id:sum-rule", ["sums"])
    assert marked(choice, "two").feedback == ["Sí.", "Count on."]
    assert marked(statement, "False").feedback == ["Think again."]
    number = gift("Year? {#=1822:0 =%50%1822:2 ~#No.}")
    assert [score(number, year) for year in ("1822", "1824", "1825")] == [1, 0.5, 0]
    assert marked(number, "1").feedback == ["No."]


def test_gift_without_empty_lines_loses_nothing_silently():
    assert len(read("::A::One? {T}\n::B::Two? {F}").questions) == 2
    [skipped] = read("One? {T}\nTwo? {F}").skipped
    assert "empty line" in skipped.reason


def test_gift_comments_belong_to_the_question_below_them():
    first, second = read("::A::One? {T}\n// [id:second-one]\n::B::Two? {F}").questions
    assert (first.key != "id:second-one", second.key) == (True, "id:second-one")


@given(words, st.lists(words, min_size=2, max_size=4, unique_by=lambda text: tuple(text.split())))
def test_any_text_survives_gift_and_aiken(stem, choices):
    def escaped(text):
        return re.sub(r"[\\:#={}~]", r"\\\g<0>", text)

    listed = " ".join(f"{'~' if n else '='}c {escaped(text)}" for n, text in enumerate(choices))
    lettered = "".join(
        f"{letter}) c {text}\n" for letter, text in zip("ABCD", choices, strict=False)
    )
    for source in (f"[plain]Q {escaped(stem)} {{{listed}}}", f"Q {stem}\n{lettered}ANSWER: A"):
        question = only(read(source))
        assert question.stem.split() == ["Q", *stem.split()]
        part = question.parts[0]
        assert [part.written(a).split() for a in part.answers] == [
            ["c", *c.split()] for c in choices
        ]


@pytest.mark.parametrize("source", [GIFT, AIKEN])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_on_windows_changes_nothing(source, encoding):
    saved = source.replace("\n", " \r\n").encode(encoding)
    assert read_bank("bank.txt", saved) == read(source)


def test_aiken_in_small_letters_is_the_same():
    assert read(AIKEN.replace("ANSWER: A", "Answer: a").replace("B)", "b)")) == read(AIKEN)


def test_aiken_skips_what_has_no_usable_key():
    contents = read(f"{AIKEN}\nNo key?\nA) a\nB) b\n\nBad key?\nA) a\nB) b\nANSWER: C\n{AIKEN}")
    assert len(contents.questions) == 4
    assert [skipped.name for skipped in contents.skipped] == ["No key?", "Bad key?"]


@pytest.mark.parametrize(
    "lesson",
    [
        "",
        "Sets\n\nThe empty set is {}\n\nA dict starts as d = {}",
        "int main() {\n  return 0;\n}\n\nstd::cout << x;\n\nvoid f() {}",
        r"A transpose is written A^{T} and is used throughout this lesson on matrices.",
        "A long paragraph about fractions and how they add.\n" * 30 + AIKEN,
        "<html><body><quiz>A word</quiz></body></html>",
    ],
)
def test_a_lesson_is_not_taken_for_a_bank(lesson):
    assert read(lesson, "lesson.txt") is None


def test_aiken_choices_need_no_space_but_letters_of_their_own():
    question = only(read("Where?\nA.Rome, or\ne.g. Milan\nB.Paris\nC) Oslo\nANSWER: B"))
    assert (question.choices, question.solution) == (
        ["Rome, or e.g. Milan", "Paris", "Oslo"],
        "Paris",
    )
    run_together = read("One?\nA. a\nB. b\nTwo?\nA. c\nB. d\nC. e\nANSWER: C")
    assert not run_together.questions
    assert "ANSWER line missing" in run_together.skipped[0].reason


@pytest.mark.parametrize(
    "source",
    [
        "How many? {#NUMBER}",
        f"<quiz>{moodle_item('cloze', 'How many? {1:NM:=NUMBER}')}</quiz>",
        f"<quiz>{moodle_item('numerical', 'How many?', RIGHT.format('NUMBER'))}</quiz>",
    ],
)
def test_a_key_with_a_comma_is_read_only_where_it_is_clear(source):
    assert only(read(source.replace("NUMBER", "1,5"))).solution == "1.5"
    assert only(read(source.replace("NUMBER", "1,500,000"))).solution == "1500000"
    assert "two ways" in read(source.replace("NUMBER", "1,500")).skipped[0].reason


def test_a_bank_is_read_in_the_encoding_that_it_names():
    item = moodle_item("shortanswer", "Столица?", RIGHT.format("Москва"))
    source = f'<?xml version="1.0" encoding="windows-1251"?><quiz>{item}</quiz>'
    assert only(read_bank("a.xml", source.encode("cp1251"))).solution == "Москва"


@pytest.mark.parametrize(
    "answers", ["=x = 2 ~x = 3", "~x=1 ~x=2 =x=3", "=a#so a = b ~c", "=x = 2", "\n~C\n=C#\n"]
)
def test_gift_with_signs_left_unescaped_gets_no_wrong_key(answers):
    found = read(f"Which? {{{answers}}}", "bank.gift")
    assert not found.questions
    assert "for a plain" in found.skipped[0].reason


@pytest.mark.parametrize(
    ("answers", "right"),
    [
        ("\n=x=2\n=2\n", ["x=2", "2"]),
        ("=a =b\n=c", ["a", "b", "c"]),
        ("=a=b", ["a", "b"]),
        ("= a = b ~ c", ["a", "b"]),
        ("=&#945;#Yes ~&#946;", ["α"]),
    ],
)
def test_gift_signs_whose_meaning_is_clear(answers, right):
    (part,) = gift(f"Which? {{{answers}}}").parts
    assert [answer.text for answer in part.answers if answer.credit] == right


def test_aiken_does_not_run_two_choices_into_one():
    assert "not lettered" in read("One?\nA. a\nB b\nC. c\nANSWER: A").skipped[0].reason
