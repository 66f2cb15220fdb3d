"""Fit a tracer to one log, and predict each answer in another from its student's earlier ones."""

import csv
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from foke_core.commands.files import check_writable, progress
from foke_core.commands.logs import Described, LogFile, read_log, read_questions
from foke_core.commands.models import chosen_encoder
from foke_core.content.errors import BadFile
from foke_core.tracing.tracers import DEFAULT, TRACERS, fit
from foke_core.tracing.traits import traits_of
from foke_core.tracing.values import Answer, Question

STUDENTS_AT_ONCE = 250  # bounds the memory

Tags = dict[str, list[str]]  # skills by question


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", type=Path, metavar="TRAIN.csv")
    parser.add_argument("test", type=Path, metavar="TEST.csv")
    parser.add_argument("--out", type=Path, required=True, metavar="P.csv")
    parser.add_argument("--model", choices=TRACERS, default=DEFAULT)
    parser.add_argument("--questions", type=Path, metavar="Q.csv", help="the questions' text")
    parser.add_argument(
        "--without",
        action="append",
        choices=["graph", "forgetting"],
        help="leave a part out of gaskt or gtrkt, to measure it",
    )


def run(arguments: Namespace) -> None:
    check_writable(arguments.out)
    if arguments.without and arguments.model not in ("gaskt", "gtrkt"):
        raise BadFile("--without needs --model gaskt or gtrkt.")
    train, test = read_log(arguments.train), read_log(arguments.test)
    if not test.rows:
        raise BadFile(f"{arguments.test}: It has a header but no rows.")
    described = read_questions(arguments.questions) if arguments.questions else {}
    if arguments.questions and described.keys().isdisjoint(train.skills | test.skills):
        raise BadFile(f"{arguments.questions}: None of its question ids is in the logs.")
    bank = _bank(described)
    taught = {key: own for key, own in train.skills.items() if own}

    progress(f"Fitting {arguments.model} to {len(train.rows)} answers.")
    options = {"without": arguments.without} if arguments.without else {}
    questions = bank | _tagged(bank, taught)
    tracer = fit(list(train.histories.values()), questions, arguments.model, **options)
    earlier, chances = _earlier(train, test), {}
    for students, tags in _batches(test, taught):
        histories = [earlier.get(who, []) + test.histories[who] for who in students]
        found = tracer.replay(histories, questions | _tagged(bank, tags))
        for who, own in zip(students, found, strict=True):
            chances[who] = own[-len(test.histories[who]) :]
    with arguments.out.open("w", newline="", encoding="utf-8") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(["student", "order", "p"])
        writer.writerows((who, order, f"{chances[who][at]:.6f}") for who, order, at in test.rows)


def _earlier(train: LogFile, test: LogFile) -> dict[str, list[Answer]]:
    """The histories in TRAIN that TEST continues. An id that merely recurs may be someone else."""
    both = train.spans.keys() & test.spans.keys()
    continued = {who for who in both if train.spans[who][1] < test.spans[who][0]}
    if overlapping := both - continued:
        progress(
            f"Warning: {len(overlapping)} of TEST's student ids are in TRAIN too, with orders that "
            "are not all earlier. If they are the same people, the predictions look too good."
        )
    return {who: train.histories[who] for who in continued}


def _batches(test: LogFile, taught: Tags) -> Iterator[tuple[list[str], Tags]]:
    """Students who agree on the skills that TRAIN lacks, so that none depends on another's rows."""
    students: list[str] = []
    tags: Tags = {}
    for who, listed in test.own_skills.items():
        own = {key: skills for key, skills in listed.items() if key not in taught}
        if len(students) == STUDENTS_AT_ONCE or any(tags.get(k, s) != s for k, s in own.items()):
            yield students, tags
            students, tags = [], {}
        students.append(who)
        tags |= own
    yield students, tags


def _tagged(bank: dict[str, Question], tags: Tags) -> dict[str, Question]:
    untold = Question()
    return {key: replace(bank.get(key, untold), concepts=own) for key, own in tags.items() if own}


def _bank(described: dict[str, Described]) -> dict[str, Question]:
    questions = {key: Question(one.skills) for key, one in described.items()}
    if worded := {key: one for key, one in described.items() if one.text.text}:
        from foke_core.annotation.similar import question_vectors

        texts = [one.text for one in worded.values()]
        vectors = question_vectors(texts, [], chosen_encoder(one.text for one in texts))
        for (key, one), vector in zip(worded.items(), vectors, strict=True):
            questions[key] = Question(one.skills, vector, traits_of(one.text, one.rating))
    return questions
