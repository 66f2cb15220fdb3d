"""The logs of answers and the table of questions that `foke trace` reads."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from foke_core.annotation.values import QuestionText
from foke_core.commands.files import naming, read_text
from foke_core.content.errors import BadFile
from foke_core.formats.reports.dates import read_dates
from foke_core.formats.reports.table import Header, Row, Table, csv_rows
from foke_core.tracing.values import Answer

_ROWS_ABOVE_HEADER = 20
_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


@dataclass
class LogFile:
    histories: dict[str, list[Answer]] = field(default_factory=dict)
    skills: dict[str, list[str]] = field(default_factory=dict)  # by question
    # By student: each question's skills in their first row on it, and their first and last order.
    own_skills: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    spans: dict[str, tuple[float, float]] = field(default_factory=dict)
    # In the file's order: the student, the `order` as written, and the place in the history.
    rows: list[tuple[str, str, int]] = field(default_factory=list)


class Described(NamedTuple):
    text: QuestionText
    skills: list[str]
    rating: float | None


def read_log(path: Path) -> LogFile:
    """A row with no result gets a prediction, and teaches nothing."""
    text, log = read_text(path), LogFile()
    with naming(path):
        table = _table(text, "student", "question")
        student, question, skills, correct, score, order = map(
            table.header.find, ("student", "question", "skills", "correct", "score", "order")
        )
        if correct is None and score is None:
            raise BadFile("It needs a column called “correct” or “score”.")
        own: dict[str, dict[float, tuple[int, str, Answer]]] = defaultdict(dict)
        for index, (row, at) in enumerate(zip(table.rows, _times(table), strict=True)):
            who, key = row.cell(student), row.cell(question)
            if not (who and key):
                raise BadFile(f"Row {row.number} names no student or no question.")
            written = str(len(own[who])) if order is None else row.cell(order)
            if (place := table.number(written, row.number)) is None:
                raise _not_a(row, written, "its order, a number,")
            if place in own[who]:
                raise BadFile(
                    f"Row {row.number} repeats order {written} of student “{who[:40]}”. "
                    "Give an answer one row, with its skills joined by |."
                )
            right, share = _share(table, row, correct), _share(table, row, score)
            if share is None:
                share = right
            whole = bool(right) if right in (0, 1) else None
            own[who][place] = index, written, Answer(key, share or 0, at, share is not None, whole)
            if not log.skills.get(key):
                log.skills[key] = _skills(row.cell(skills))
    rows: dict[int, tuple[str, str, int]] = {}
    for who, answers in own.items():
        ordered = [answers[place] for place in sorted(answers)]
        log.histories[who] = [answer for _, _, answer in ordered]
        listed = {answer.question: table.rows[i].cell(skills) for i, _, answer in ordered[::-1]}
        log.own_skills[who] = {str(key): _skills(text) for key, text in listed.items()}
        log.spans[who] = min(answers), max(answers)
        rows |= {index: (who, written, at) for at, (index, written, _) in enumerate(ordered)}
    log.rows = [rows[index] for index in range(len(rows))]
    return log


def read_questions(path: Path) -> dict[str, Described]:
    text, found = read_text(path), {}
    with naming(path):
        table = _table(text, "question", "text")
        names = ("question", "text", "choices", "answer", "explanation", "skills", "difficulty")
        columns = [table.header.find(name) for name in names]
        for row in table.rows:
            key, stem, listed, answer, solution, skills, rated = map(row.cell, columns)
            if key in found or not key:
                raise BadFile(f"Row {row.number} needs a question id of its own.")
            choices = [str(choice) for choice in _listed(row, listed)]
            question = QuestionText(
                id=key,
                text=stem.replace("\xa0", " "),
                choices=choices,
                answer="; ".join(_chosen(row, one, choices) for one in _listed(row, answer)),
                solution=solution,
            )
            if (rating := table.number(rated, row.number)) is None and rated:
                raise _not_a(row, rated, "the difficulty, a number,")
            found[key] = Described(question, _skills(skills), rating)
    return found


def _table(text: str, *needed: str) -> Table:
    for separator in ",;\t":
        for top in islice(csv_rows(text[:100_000], separator, strict=False), _ROWS_ABOVE_HEADER):
            header = Header(top.cells)
            if all(header.find(name) is not None for name in needed):
                rows = csv_rows(text, separator, strict=True)
                return Table("", header, (row for row in rows if row.number > top.number))
    raise BadFile(f"It should be a CSV file with columns called “{'” and “'.join(needed)}”.")


def _times(table: Table) -> list[float | None]:
    """Seconds, or else dates."""
    column = table.header.find("timestamp")
    seconds = [table.number(row.cell(column), row.number) for row in table.rows]
    others = [row for row, at in zip(table.rows, seconds, strict=True) if at is None]
    dates = {
        text: date.replace(tzinfo=date.tzinfo or UTC).timestamp()
        for text, date in read_dates(others, column).items()
    }
    return [dates.get(row.cell(column), at) for row, at in zip(table.rows, seconds, strict=True)]


def _share(table: Table, row: Row, column: int | None) -> float | None:
    if not (text := row.cell(column)):
        return None
    value = _WORDS.get(text.casefold(), table.number(text.removesuffix("%"), row.number))
    if value is not None and text.endswith("%"):
        value /= 100
    if value is None or not 0 <= value <= 1:
        raise _not_a(row, text, "a result from 0 to 1")
    return value


def _skills(text: str) -> list[str]:
    return [skill for skill in map(str.strip, text.split("|")) if skill]


def _listed(row: Row, text: str) -> list[object]:
    """A JSON list, or one plain value."""
    if not text.startswith("["):
        return [text] if text else []
    with suppress(ValueError, RecursionError):
        values = json.loads(text)
        # JSON can spell half a character, which no tokenizer takes.
        return [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in values]
    raise _not_a(row, text, "a JSON list")


def _chosen(row: Row, answer: object, choices: list[str]) -> str:
    if not (choices and isinstance(answer, int)):
        return str(answer)
    if not 0 <= answer < len(choices):
        raise _not_a(row, str(answer), "the place of a choice, counted from 0,")
    return choices[answer]


def _not_a(row: Row, text: str, wanted: str) -> BadFile:
    return BadFile(f"Row {row.number} has “{text[:40]}” where {wanted} should be.")
