"""Show, as JSON, what FOKE finds in a file that a teacher could upload."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from foke_core.formats.contents import Contents
from foke_core.formats.reading import check_size, read_file


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a lesson, bank, export, report or rubric")


def run(arguments: Namespace) -> None:
    path: Path = arguments.file
    check_size(path.stat().st_size)
    print(json.dumps(describe(read_file(path.name, path.read_bytes())), indent=1))


def describe(contents: Contents) -> dict[str, Any]:
    lists = {
        "questions": [question.model_dump() for question in contents.questions],
        "skipped": [asdict(skipped) for skipped in contents.skipped],
        "responses": [
            {
                "student": result.person.email or result.person.lms_id or result.person.label,
                "name": result.person.name,
                "question": result.item.label,
                "score": result.score,
                "attempt": result.attempt,
                "time": result.at and result.at.isoformat(),
                "answer": result.answer,
            }
            for report in contents.reports
            for result in report.results
        ],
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
