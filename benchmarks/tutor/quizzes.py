"""Whether a quiz question is recognised in other words, and what else is taken for one."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.content.data import ALGEBRA, STATISTICS, Row, is_tuning, labelled, share
from foke_core.commands.models import chosen_encoder
from foke_core.formats.reading import read_file
from foke_core.language.encoder import Remembering
from foke_core.tutoring.quizzes import Quizzes
from tests.support.engine import SAMPLE

PRIVATE, OTHERS = 100, 100  # problems of a public bank


def _lines(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text().splitlines()


def courses(data: Path) -> Iterator[tuple[list[str], dict[str, list[str]]]]:
    """Each course's private questions, and the requests by kind."""
    reworded = dict(line.split(" ", 1) for line in _lines("reworded.txt"))

    def course(
        bank: dict[str, str], **requests: list[str]
    ) -> tuple[list[str], dict[str, list[str]]]:
        return [*bank.values()], requests | {
            "reworded": [reworded[k] for k in bank if k in reworded]
        }

    sample = read_file("questions.xml", (SAMPLE / "questions.xml").read_bytes()).questions
    studying = _lines("studying.txt") + _lines("python.txt")
    yield course({one.key[:12]: one.stem for one in sample}, studying=studying)
    for name in (ALGEBRA, STATISTICS):
        rows = labelled(data, name)
        asked = (data / "courses" / name / "qa.jsonl").read_text().splitlines()
        yield course(
            {row["id"]: row["text"] for row in rows[:PRIVATE]},
            studying=[json.loads(line)["question"] for line in asked],
            other_problems=[row["text"] for row in rows[PRIVATE : PRIVATE + OTHERS]],
        )


def quizzes(data: Path) -> Row:
    encoder = Remembering(chosen_encoder())
    refused: dict[str, list[bool]] = defaultdict(list)
    for private, requests in courses(data):
        known = Quizzes(private)
        for kind, texts in requests.items():
            held_out = (text for text in texts if not is_tuning(text))
            refused[kind] += [bool(known.asked(text, [], encoder)) for text in held_out]
    return {
        "quiz_refused": {kind: share(each) for kind, each in refused.items()},
        "quiz_requests": {kind: len(each) for kind, each in refused.items()},
    }
