"""What stands between the braces of a GIFT question."""

import re
from dataclasses import dataclass, replace

from foke_core.content.checks import BadQuestion, check_size
from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, Answer, Part, Question
from foke_core.content.richtext import from_plain
from foke_core.content.translation import gettext
from foke_core.formats.banks import building
from foke_core.formats.banks.building import TYPE_OF_PART, share, stated
from foke_core.formats.banks.rich import Texts

# While a file is cut up, noncharacters stand for the signs that it escapes.
_SIGNS = "\\:#={}~n"
_HIDDEN = "".join(chr(0xFDD0 + offset) for offset in range(len(_SIGNS)))
_RESTORED = str.maketrans(_HIDDEN, _SIGNS.replace("n", "\n"))
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_FEEDBACK = re.compile(r"(?<!&)#|#(?!x?[0-9a-fA-F]+;)")  # &#945; is a letter
_WEIGHT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]*)?)%")


def hide_escapes(text: str) -> str:
    return re.sub(r"\\([\\:#={}~n])", lambda found: _HIDDEN[_SIGNS.index(found[1])], text)


def unescape(text: str) -> str:
    return text.translate(_RESTORED).strip()


@dataclass(frozen=True)
class Markup:
    """A text may name its own markup; otherwise it has its question's."""

    texts: Texts
    name: str = "moodle"

    def split(self, text: str) -> tuple["Markup", str]:
        named = _FORMAT.match(text)
        return (replace(self, name=named[1]), text[named.end() :]) if named else (self, text)

    def rich(self, text: str) -> str:
        markup, text = self.split(text)
        return self.texts.rich(unescape(text), markup.name.replace("plain", "plain_text"))


def read_answers(question: Question, listed: str, markup: Markup) -> None:
    """Give the question its type and parts."""
    if not listed:
        return
    if listed[0].upper() in "TF":
        if_wrong, if_right = (markup.rich(text) for text in [*listed.split("#"), "", ""][1:3])
        is_true = listed[0].upper() == "T"
        feedback = (if_right, if_wrong) if is_true else (if_wrong, if_right)
        question.type, question.parts = "true-false", [building.true_false(is_true, *feedback)]
        return
    if listed[0] == "#":
        part = _numerical(listed[1:].strip(), markup)
    elif "~" in listed:
        part = _choice(listed, markup)
    elif "->" in listed and listed.count("=") > 1:
        question.type, question.parts = "matching", _matching(listed, markup)
        return
    else:
        part = Part(kind="text", answers=_entries(listed, markup))
        for answer in part.answers:
            answer.text = unescape(markup.split(answer.text)[1])
    question.type, question.parts = TYPE_OF_PART[part.kind], [part]


def _cut(listed: str) -> list[str]:
    """Each answer with its sign. With one on each line, an = inside a line is only text."""
    by_line = [piece.strip() for piece in re.split(r"\n(?=[=~])", listed)]
    another = "~" if "~" in listed else r"\s=\S"
    if len(by_line) > 1 and not any(re.search(another, piece[1:]) for piece in by_line):
        pieces = by_line
    else:
        pieces = re.findall(r"[=~][^=~]*", listed)
        _check_signs(listed)
    check_size(1, len(pieces))
    return pieces


def _check_signs(listed: str) -> None:
    """In {=x = 2 ~x = 3} every = would start a right answer. Their spacing gives them away."""
    if listed.count("=") < 2 or "->" in listed:
        return
    signs = list(re.finditer(r"~=|[=~](?!\s*#)", listed))
    before = {listed[sign.start() - 1].isspace() for sign in signs if sign.start()}
    after = {listed[sign.end() : sign.end() + 1].isspace() for sign in signs}
    if len(before) > 1 or len(after) > 1:
        raise BadQuestion(
            gettext("It is unclear which = signs start an answer. Write \\= for a plain =.")
        )


def _entries(listed: str, markup: Markup) -> list[Answer]:
    """The answers, each with its text as it stands in the file."""
    answers = []
    for piece in _cut(listed):
        weight = _WEIGHT.match(piece, 1)
        text, feedback = [*_FEEDBACK.split(piece[weight.end() if weight else 1 :], 1), ""][:2]
        credit = share(weight[1]) if weight else float(piece[0] == "=")
        answers.append(Answer(text=text.strip(), credit=credit, feedback=markup.rich(feedback)))
    return answers


def _choice(listed: str, markup: Markup) -> Part:
    single = any(piece[0] == "=" for piece in _cut(listed))
    part = Part(kind="one" if single else "many", answers=_entries(listed, markup), shuffle=True)
    for answer in part.answers:
        answer.text = markup.rich(answer.text)
    part.answers = [answer for answer in part.answers if answer.text]
    right = {answer.text for answer in part.answers if answer.credit > 0}
    if any(answer.text in right for answer in part.answers if answer.credit <= 0):
        raise BadQuestion(
            gettext("A choice is both right and wrong. Write \\# and \\= for a plain # or =.")
        )
    return part


def _numerical(listed: str, markup: Markup) -> Part:
    answers = _entries(listed if listed.startswith("=") else f"={listed}", markup)
    for answer in answers:
        text = unescape(answer.text)
        if text in ("", ANYTHING):
            answer.text = ANYTHING
        elif ".." in text:
            low, _, high = text.partition("..")
            answer.text, answer.tolerance = building.between(stated(low), stated(high))
        else:
            centre, _, tolerance = text.partition(":")
            answer.text, answer.tolerance = write_number(stated(centre)), stated(tolerance)
    return Part(kind="number", answers=answers)


def _matching(listed: str, markup: Markup) -> list[Part]:
    pairs = []
    for piece in _cut(listed):
        left, arrow, right = piece[1:].partition("->")
        if not arrow:
            raise BadQuestion(
                gettext("The row “{left}” has no ->. Write \\= for a plain =.").format(
                    left=unescape(left)[:60]
                )
            )
        pairs.append((markup.rich(left), from_plain(unescape(right))))
    return building.matching(pairs, shuffle=True)
