"""GIFT, Moodle's text format: finding the questions in a file, and their names and texts."""

import re
from collections.abc import Iterator

from foke_core.content.checks import BadQuestion
from foke_core.content.question import Question
from foke_core.content.translation import gettext
from foke_core.formats.banks.collecting import NOT_A_QUESTION, Bank
from foke_core.formats.banks.gift_answers import Markup, hide_escapes, read_answers, unescape
from foke_core.formats.banks.keys import key_by_name
from foke_core.formats.banks.moodle_xml import category_path
from foke_core.formats.banks.rich import Texts
from foke_core.formats.contents import Contents
from foke_core.formats.lessons.web import Beside

_CATEGORY = re.compile(r"\$CATEGORY:(.*)", re.IGNORECASE)
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_BRACES = re.compile(r"(?<!\^)\{([^{}]*)\}")  # A^{T} is TeX
_ANSWERS = re.compile(r"\s*+(?:[=~#]|(?i:T|TRUE|F|FALSE)\s*+(?:#|\Z)|\Z)")
_NOTE = re.compile(r"\[(id|tag):((?:\\\]|[^\[\]])+)\]")
_LOST_IN_EXPORT = re.compile(r"// question: [1-9]\d* +name: (.*)")


def is_gift(name: str, text: str) -> bool:
    """Most of the text must be questions, since lessons on code and TeX have braces too."""
    if re.search(r"(?i)\.gift(\.txt)?$", name):
        return True
    total = inside = 0
    for _, body in _blocks(text):
        answers = _answers_in(body)
        total += len(body)
        if _CATEGORY.match(body) or (answers and (answers[1].strip() or _TITLE.match(body))):
            inside += len(body)
    return inside > total * 0.5


def read_gift(name: str, text: str) -> Contents:
    bank, category = Bank(), []
    texts = Texts(bank.contents, Beside())
    for comments, body in _blocks(text):
        if switch := _CATEGORY.match(body):
            category = category_path(unescape(switch[1]))
        elif body:
            title = _TITLE.match(body)
            question = Question(key="", name="", type="essay", text="", category=category)
            question.name = " ".join(unescape(title[1]).split()) if title else ""
            with bank.item(question.name or unescape(body)):
                _read_question(question, body[title.end() if title else 0 :], texts)
                notes = [(k, v.replace("\\]", "]").strip()) for k, v in _NOTE.findall(comments)]
                question.tags = [value for kind, value in notes if kind == "tag"]
                question.key = key_by_name(question, dict(notes).get("id", ""), name)
                bank.add(question)
        elif lost := _LOST_IN_EXPORT.search(comments):
            with bank.item(lost[1]):
                raise BadQuestion(
                    gettext("Moodle leaves this type out of GIFT. Export as Moodle XML.")
                )
    return bank.finish()


def _read_question(question: Question, body: str, texts: Texts) -> None:
    markup, body = Markup(texts).split(body)
    answers = _answers_in(body)
    if not answers:
        unclear = gettext("Its answers must stand between { and }, and each start with = or ~.")
        raise BadQuestion(unclear if "{" in body or "}" in body else gettext(NOT_A_QUESTION))
    before, after = body[: answers.start()], body[answers.end() :]
    if (second := _answers_in(before)) and second[1].strip():
        raise BadQuestion(
            gettext("It has two sets of answers. Put an empty line between questions.")
        )
    question.text = markup.rich(f"{before}_____{after}" if after.strip() else before)
    listed, _, general = answers[1].partition("####")
    question.feedback = markup.rich(general)
    read_answers(question, listed.strip(), markup)


def _answers_in(body: str) -> re.Match[str] | None:
    """The last braces that hold answers. Authors forget to escape those of code and TeX."""
    found = [braces for braces in _BRACES.finditer(body) if _ANSWERS.match(braces[1])]
    filled = [braces for braces in found if braces[1].strip()]
    if filled:
        return filled[-1]
    return found[-1] if found and not body[found[-1].end() :].strip() else None


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """Each question's comments and body. People leave empty lines in code and among answers."""
    comments: list[str] = []
    body: list[str] = []
    latest: list[str] = []  # comments since the last other line, which a title takes with it
    braces, in_code, ended = 0, False, False
    for line in hide_escapes(text).split("\n"):
        bare = line.strip()
        starts = bool(_TITLE.match(bare) or _CATEGORY.match(bare))
        if (body and (starts or ended)) or not (bare or in_code or braces > 0):
            if not (bare and starts):
                comments, latest = comments + latest, []
            if body or comments:
                yield unescape("\n".join(comments)), "\n".join(body).strip()
            comments, body, braces, in_code = [], [], 0, False
        ended = bool(_CATEGORY.match(bare))
        if bare.startswith("//") and not in_code:
            latest.append(bare)
        elif bare or body:
            comments += latest
            latest = []
            body.append(line if in_code else bare)
            braces += line.count("{") - line.count("}")
            if "<pre" in line or "</pre" in line:
                in_code = line.rfind("<pre") > line.rfind("</pre")
    yield unescape("\n".join(comments + latest)), "\n".join(body).strip()
