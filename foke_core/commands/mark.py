"""Suggest marks and write feedback for essays, short answers and Python programs."""

import hashlib
import os
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from foke_core.assessment.code.feedback import code_feedback
from foke_core.assessment.code.testing import chosen_runner, run_tests
from foke_core.assessment.feedback import write_feedback
from foke_core.assessment.grouping import group_answers
from foke_core.assessment.reading import read_work, stamp
from foke_core.assessment.refine import refine, trusted
from foke_core.assessment.suggest import mark_first, suggest_all
from foke_core.assessment.values import OVERALL, Feedback, Pile, Reading, Work
from foke_core.commands import files, homework
from foke_core.commands.banks import read_distinct
from foke_core.commands.files import progress
from foke_core.commands.homework import AssignmentRow, SubmissionRow
from foke_core.commands.models import chosen_encoder, chosen_llm
from foke_core.content.errors import BadFile
from foke_core.language.chat import load_chat

Line = dict[str, Any]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("assignments", type=Path, metavar="A.json")
    parser.add_argument("submissions", type=Path, metavar="S.jsonl")
    parser.add_argument("--out", type=Path, required=True, metavar="M.jsonl")
    parser.add_argument("--marked", type=Path, metavar="K.jsonl", help="work with its scores")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keeps readings for a next run")


def run(arguments: Namespace) -> None:
    files.check_writable(arguments.out)
    tasks = {a.key: a for a in read_distinct(arguments.assignments, AssignmentRow, "assignments")}
    rows = homework.read_submissions(arguments.submissions, tasks)
    marked = homework.read_marked(arguments.marked, tasks) if arguments.marked else []
    progress(f"Marking {len(rows)} submissions.")
    lines = _run_code([row for row in rows if tasks[row.assignment].kind == "code"], tasks)
    lines |= _mark_prose(rows, marked, tasks, arguments.cache)
    files.write_rows(arguments.out, [_written(row, lines[row.key]) for row in rows])
    if trusted(spec := chosen_llm()):
        _refine(rows, tasks, lines, spec)
        files.write_rows(arguments.out, [_written(row, lines[row.key]) for row in rows])


def _written(row: SubmissionRow, line: Line) -> Line:
    feedback: list[Feedback] = line["feedback"]
    texts = {one.criterion: "\n".join(note.plain for note in one.notes) for one in feedback}
    if "results" in line:
        texts = {OVERALL: "\n".join(texts.values())} | texts
    notes = {
        one.criterion: [note.model_dump(exclude={"phrases", "until_marked"}) for note in one.notes]
        for one in feedback
    }
    return {"id": row.id} | line | {"feedback": texts, "notes": notes}


def _run_code(rows: list[SubmissionRow], tasks: dict[str, AssignmentRow]) -> dict[str, Line]:
    try:
        runner = chosen_runner()
    except ValueError as problem:
        raise BadFile(str(problem)) from None
    programs = list(dict.fromkeys((row.assignment, row.text) for row in rows))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        ran = pool.map(lambda one: run_tests(tasks[one[0]], one[1], runner), programs)
        runs = dict(zip(programs, ran, strict=True))
    for reason in {one.reason for one in runs.values() if one.reason}:
        progress(reason)
    return {
        row.key: {
            "scores": {} if found.score is None else {OVERALL: found.score},
            "results": [result.outcome for result in found.results],
            "reasons": [found.reason] if found.reason else [],
            "feedback": code_feedback(tasks[row.assignment], row.text, found),
        }
        for row in rows
        for found in [runs[row.assignment, row.text]]
    }


def _mark_prose(
    rows: list[SubmissionRow],
    marked: list[homework.MarkedRow],
    tasks: dict[str, AssignmentRow],
    cache: Path | None,
) -> dict[str, Line]:
    piles, texts = [], {row.key: row.text for row in rows}
    for task in (task for task in tasks.values() if task.kind != "code"):
        known = [row for row in marked if row.assignment == task.key]
        fresh = [row for row in rows if row.assignment == task.key]
        readings = _read(task, [row.text for row in [*fresh, *known]], cache)
        work = [Work(id=row.key, reading=readings[row.text]) for row in fresh]
        # Marked work may share an id with a submission, and no key starts with a space.
        work += [Work(id=f" {r.key}", reading=readings[r.text], scores=r.scores) for r in known]
        piles.append(Pile(assignment=task, work=work))
    lines = {}
    for pile, suggestions in zip(piles, suggest_all(piles), strict=True):
        first = mark_first(pile)
        groups = group_answers(pile) if pile.assignment.kind == "short-answer" else []
        group_of = {key: {"group": at + 1} for at, group in enumerate(groups) for key in group}
        encoder = chosen_encoder([pile.assignment.prompt])
        for one in (one for one in pile.work if not one.scores):
            feedback = write_feedback(pile.assignment, texts[one.id], one.reading, encoder)
            lines[one.id] = suggestions[one.id].model_dump() | group_of.get(one.id, {})
            lines[one.id] |= {"mark_first": one.id in first, "feedback": feedback}
    return lines


def _read(task: AssignmentRow, texts: list[str], cache: Path | None) -> dict[str, Reading]:
    if not texts:
        return {}
    encoder = chosen_encoder([task.prompt])
    if not cache:
        return dict(zip(texts, read_work(task, texts, encoder), strict=True))
    cache.mkdir(parents=True, exist_ok=True)
    found, mark = {}, stamp(task, encoder.name)
    for text in texts:
        path = cache / f"{hashlib.sha256((mark + text).encode()).hexdigest()}.json"
        try:
            found[text] = Reading.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValueError):
            [found[text]] = read_work(task, [text], encoder)
            path.write_text(found[text].model_dump_json(), encoding="utf-8")
    return found


def _refine(
    rows: list[SubmissionRow], tasks: dict[str, AssignmentRow], lines: dict[str, Line], spec: str
) -> None:
    progress(f"The marks are written. The LLM ({spec}) now adds to the feedback.")
    try:
        if chat := load_chat(spec):
            for row in rows:
                line = lines[row.key]
                line["feedback"] = refine(
                    tasks[row.assignment], row.text, line["feedback"], chat, ""
                )
    except Exception as error:  # each provider has errors of its own
        progress(f"The LLM ({spec}) failed, so the rest do without it: {error}".splitlines()[0])
