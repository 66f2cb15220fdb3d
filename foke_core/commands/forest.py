"""Build the concept forest of a folder of lessons."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from foke_core.commands.files import check_writable, progress, read_lessons
from foke_core.commands.models import chosen_encoder
from foke_core.forest.build import build_forest
from foke_core.forest.editing.exchange import write_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder of lessons")
    parser.add_argument("--out", type=Path, required=True, metavar="F.json")


def run(arguments: Namespace) -> None:
    check_writable(arguments.out)
    documents = read_lessons(arguments.folder)
    progress(f"Mapping {len(documents)} lessons.")
    forest = build_forest(documents, chosen_encoder(document.text for document in documents))
    arguments.out.write_text(write_json(forest))
    progress(f"Found {len(forest.concepts)} concepts and {len(forest.prerequisites)} links.")
