"""Aiken: a question, its lettered choices, and a line "ANSWER: B"."""

import re
from string import ascii_uppercase

from foke_core.content.checks import BadQuestion
from foke_core.content.question import Answer, Part, Question
from foke_core.content.richtext import from_plain
from foke_core.content.translation import gettext
from foke_core.formats.banks.collecting import Bank
from foke_core.formats.banks.keys import key_by_name
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.outline import printable

_CHOICE = re.compile(r"\(?([A-Z])[.)](\s*)(.+)", re.IGNORECASE)
_KEY = re.compile(r"ANSWER\s*:\s*([A-Z])[.)]?", re.IGNORECASE)
_ANY_KEY = re.compile(r"ANSWER\s*:", re.IGNORECASE)


def is_aiken(text: str) -> bool:
    """A lesson may end with a few such questions, so they must be most of the text."""
    total = inside = 0
    for stem, choices, key in _blocks(text):
        rest = sum(len(choice) + 3 for _, choice in choices) + len(key)
        total += sum(map(len, stem)) + rest
        if len(choices) > 1 and _KEY.fullmatch(key):
            inside += sum(map(len, stem[-3:])) + rest
    return inside > total * 0.4


def read_aiken(name: str, text: str) -> Contents:
    bank = Bank()
    for stem, choices, key in _blocks(text):
        with bank.item(" ".join(stem)):
            found = _KEY.fullmatch(key)
            if not found:
                raise BadQuestion(gettext("It does not end with a line such as “ANSWER: B”."))
            right = found[1].upper()
            letters = [letter for letter, _ in choices]
            if len(set(letters)) < len(letters):
                raise BadQuestion(
                    gettext("Two choices have the same letter. Is an ANSWER line missing?")
                )
            if letters != list(ascii_uppercase[: len(letters)]):
                raise BadQuestion(gettext("Its choices are not lettered A, B, C and so on."))
            if right not in letters:
                raise BadQuestion(
                    gettext("Its answer is {right}, but no choice has that letter.").format(
                        right=right
                    )
                )
            answers = [Answer(text=from_plain(t), credit=float(n == right)) for n, t in choices]
            part = Part(kind="one", answers=answers, shuffle=True)
            wording = from_plain("\n".join(stem))
            question = Question(key="", name="", type="single-choice", text=wording, parts=[part])
            question.key = key_by_name(question, "", name)
            bank.add(question)
    return bank.finish()


def _blocks(text: str) -> list[tuple[list[str], list[tuple[str, str]], str]]:
    """Each question's lines, choices and answer line."""
    blocks = []
    stem: list[str] = []
    choices: list[tuple[str, str]] = []
    after_blank = False
    for line in (printable(line).strip() for line in text.split("\n")):
        choice = _CHOICE.fullmatch(line)
        letter = choice[1].upper() if choice else ""
        if choice and not choice[2] and choice[1] != chr(ord("A") + len(choices)):
            choice = None  # "B.Paris" is a choice where B is due, but "e.g." and "U.S." are not
        if _ANY_KEY.match(line):
            blocks.append((stem, choices, line))
            stem, choices = [], []
        elif choice and stem and (choices or letter == "A"):
            choices.append((letter, choice[3]))
        elif line and choices and not after_blank and len(choices[-1][1]) < 5000:
            choices[-1] = (choices[-1][0], f"{choices[-1][1]} {line}")
        elif line:
            if choices:
                blocks.append((stem, choices, ""))
                stem, choices = [], []
            stem.append(line)
        after_blank = not line
    return [*blocks, (stem, choices, "")] if stem else blocks
