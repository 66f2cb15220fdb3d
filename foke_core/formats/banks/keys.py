"""Keys say which questions in two uploads are the same, so that a revision updates them."""

import hashlib
import json
import re
from collections import Counter
from pathlib import PurePosixPath

from foke_core.content.question import Question

_OWN_ID = "id:"
_EXPORTED = "foke:"
# What any bank might call a question: "7", "Q1", "Question 12b", "Pregunta 3".
_COMMON = re.compile(
    r"(?:[a-z]{0,3}|(?:new |untitled |unnamed )?quest\w*|item|problem\w?|exerci\w+|task|pregunta"
    r"|frage|aufgabe|domanda|vraag)[\W_]*(?:\d[\d\W_]*[a-z]?\W*)?",
    re.IGNORECASE,
)
# What Moodle and browsers add to the name of a file that is saved again.
_SAVED_AGAIN = re.compile(r"-\d{8}-\d{4}| ?\(\d+\)")


def digest_key(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def key_by_name(question: Question, id_number: str, file_name: str) -> str:
    """By the author's id, else the name, else the wording. A common name needs its file's too."""
    if id_number.startswith(_EXPORTED):
        return id_number.removeprefix(_EXPORTED)
    if id_number and not _COMMON.fullmatch(id_number):
        return _OWN_ID + id_number
    name = id_number or question.name
    if not name:
        return digest_key(_wording(question))
    file = _SAVED_AGAIN.sub("", PurePosixPath(file_name.lower()).name.partition(".")[0])
    placed = question.category and not _COMMON.fullmatch(name)
    return digest_key("" if placed else file, question.category, name)


def id_number(key: str) -> str:
    """The Moodle ID number that reads back as this key."""
    return key.removeprefix(_OWN_ID) if key.startswith(_OWN_ID) else _EXPORTED + key


def make_unique(questions: list[Question]) -> None:
    """Tell namesakes apart by their wording, so that their order does not matter."""
    namesakes = Counter(question.key for question in questions)
    seen: Counter[str] = Counter()
    for question in questions:
        if namesakes[question.key] > 1:
            key = digest_key(question.key, question.category, _wording(question))
            seen[key] += 1
            question.key = digest_key(key, seen[key])


def _wording(question: Question) -> list[str]:
    choices = (answer.text for part in question.parts if part.picked for answer in part.answers)
    return [question.text, *(part.label for part in question.parts), *sorted(choices)]
