"""Show, as JSON, what FOKE finds in a file that a teacher could upload."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from foke_core.content.results import Result
from foke_core.formats.contents import Contents
from foke_core.formats.reading import check_size, read_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a lesson, bank, export, report or rubric")


def run(arguments: Namespace) -> None:
    path: Path = arguments.file
    check_size(path.stat().st_size)
    sys.stdout.writelines(_json_pieces(describe(read_file(path.name, path.read_bytes()))))


def _json_pieces(lists: dict[str, list[Any]]) -> Iterator[str]:
    """A line for each entry. With `indent`, Python's encoder is several times slower."""
    yield "{"
    for place, (name, entries) in enumerate(lists.items()):
        yield f'{"," if place else ""}\n "{name}": ['
        for index, entry in enumerate(entries):
            yield f"{',' if index else ''}\n  {json.dumps(entry)}"
        yield "\n ]"
    yield "\n}\n"


def describe(contents: Contents) -> dict[str, Any]:
    results = [result for report in contents.reports for result in report.results]
    lists = {
        "questions": [question.model_dump() for question in contents.questions],
        "skipped": [asdict(skipped) for skipped in contents.skipped],
        "responses": [_result(result) for result in results if result.score is not None],
        # These get a score in a course, from the matched question or the column's maximum.
        "unscored": [_result(result) for result in results if result.score is None],
        "rubrics": [rubric.model_dump() for rubric in contents.rubrics],
        "documents": [
            document.model_dump() | {"text": document.text} for document in contents.documents
        ],
    }
    lists["skipped"] += [
        {"name": report.title, "reason": reason, "count": count}
        for report in contents.reports
        for reason, count in report.left_out.items()
    ]
    return {name: found for name, found in lists.items() if found}


def _result(result: Result) -> dict[str, Any]:
    person = result.person
    fields = {
        "student": person.email or person.canvas_id or person.label,
        "name": person.name,
        "question": result.item.label,
        "score": result.score,
        "mark": result.mark,
        "attempt": result.attempt,
        "time": result.at and result.at.isoformat(),
        "answer": result.answer,
    }
    return {name: value for name, value in fields.items() if value not in (None, "")}
