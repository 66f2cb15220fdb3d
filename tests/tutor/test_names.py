import pytest

from foke_core.tutoring.names import Classmates, anonymous
from tests.support.people import Person

ROSTER = [
    "María Núñez",
    "Weaver, Priya",
    "Will Long",
    "Max Newton",
    "Mark O'Neil",
    "王小明",
    "Test Student",
]
TAUGHT = "Newton's second law. The max of a list."


def test_names_go_and_words_that_contain_them_stay():
    text = anonymous("I'm ANN (a.b@x.edu), planning; 我是李明。", ["Ann", "李明", ""])
    assert text == "I'm [someone] ([someone]), planning; 我是[someone]。"
    text = anonymous("Jose  O’Neil and RENÉE, in a café", ["José O'Neil", "Renee"])
    assert text == "[someone] and [someone], in a café"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("maria got another answer", "_ got another answer"),
        ("Is Priya's graph right? PRIYA is sure", "Is _'s graph right? _ is sure"),
        ("I sat with Nunez and O’Neil", "I sat with _ and _"),
        ("I worked with Will, and mark said no", "I worked with _, and _ said no"),
        ("my friend Newton is lost", "my friend _ is lost"),
        ("小明说这个不对", "_说这个不对"),
        ("Will this take long? Mark my work, or I will get no mark", None),
        ("My friend will ask what newton's law is. Is Newton right?", None),
        ("Max or min? Why is max(xs) wrong in maria_xs?", None),
        ("Does a weaver use the Student t test?", None),
    ],
)
def test_a_classmate_goes_and_a_word_or_term_stays(typed, sent):
    removed = Classmates(ROSTER, lambda: TAUGHT).removed_from(typed)
    assert removed == (sent.replace("_", "[someone]") if sent else typed)


def test_a_classmates_first_name_reaches_neither_prompt_nor_report(student, teacher, llm):
    for name in ("Priya Raman", "Will Shape"):
        Person(student.course, name=name)
    student.ask("What is the area of a shape? priya will not say. Shape area, please.")
    [prompt] = llm.prompts
    student.post(
        "react", {"report": "Priya agrees"}, student.member.conversations.get().exchanges.get().id
    )
    for text in (prompt, teacher.read("reported-replies")):
        assert "[someone] will not say. Shape area" in text
        assert "priya" not in text.lower()
