"""Build the concept forest of a folder of lessons."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from foke_core.commands.files import check_writable, progress, read_lessons
from foke_core.commands.models import chosen_encoder
from foke_core.forest.build import build_forest
from foke_core.forest.values import Concept


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder of lessons")
    parser.add_argument("--out", type=Path, required=True, metavar="F.json")


def run(arguments: Namespace) -> None:
    check_writable(arguments.out)
    documents = read_lessons(arguments.folder)
    progress(f"Mapping {len(documents)} lessons.")
    forest = build_forest(documents, chosen_encoder())
    written = forest.model_dump(exclude={"versions"})
    written["concepts"] = [_described(concept) for concept in forest.concepts]
    arguments.out.write_text(json.dumps(written, indent=1) + "\n")
    progress(f"Found {len(forest.concepts)} concepts and {len(forest.prerequisites)} links.")


def _described(concept: Concept) -> dict[str, Any]:
    fields = concept.model_dump()
    lessons = list(dict.fromkeys(source.lesson for source in concept.sources))
    return fields | {"sources": lessons, "sections": fields["sources"]}
