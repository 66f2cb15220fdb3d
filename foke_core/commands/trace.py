"""Fit a tracer to one log, and predict each answer in another from its student's earlier ones."""

import csv
from argparse import ArgumentParser, Namespace
from pathlib import Path

from foke_core.commands.files import check_writable, progress
from foke_core.commands.logs import Described, read_log, read_questions
from foke_core.commands.models import chosen_encoder
from foke_core.content.errors import BadFile
from foke_core.tracing.tracers import DEFAULT, TRACERS, fit
from foke_core.tracing.traits import traits_of
from foke_core.tracing.values import Question

STUDENTS_AT_ONCE = 250  # bounds the memory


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
    questions = _questions(described, test.skills, train.skills)

    progress(f"Fitting {arguments.model} to {len(train.rows)} answers.")
    options = {"without": arguments.without} if arguments.without else {}
    tracer = fit(list(train.histories.values()), questions, arguments.model, **options)
    histories, found = list(test.histories.values()), []
    for first in range(0, len(histories), STUDENTS_AT_ONCE):
        found += tracer.replay(histories[first : first + STUDENTS_AT_ONCE], questions)
    chances = dict(zip(test.histories, found, strict=True))
    with arguments.out.open("w", newline="", encoding="utf-8") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(["student", "order", "p"])
        writer.writerows((who, order, f"{chances[who][at]:.6f}") for who, order, at in test.rows)


def _questions(described: dict[str, Described], *tags: dict[str, list[str]]) -> dict[str, Question]:
    """Of several sources that tag a question, the last counts."""
    sources = [{key: one.skills for key, one in described.items()}, *tags]
    skills = {key: own for source in sources for key, own in source.items() if own}
    questions = {key: Question(own) for key, own in skills.items()}
    if worded := {key: one for key, one in described.items() if one.text.text}:
        from foke_core.annotation.similar import question_vectors

        vectors = question_vectors([one.text for one in worded.values()], [], chosen_encoder())
        for (key, one), vector in zip(worded.items(), vectors, strict=True):
            questions[key] = Question(skills.get(key, []), vector, traits_of(one.text, one.rating))
    return questions
