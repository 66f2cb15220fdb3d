"""Runs one engine command. Each is a module here with `add_arguments` and `run`."""

import argparse
import sys
from importlib import import_module

from foke_core.content.errors import BadFile

COMMANDS = {
    "read": "Show what FOKE finds in a file that a teacher could upload.",
    "forest": "Build the concept forest of a folder of lessons.",
    "tag": "Tag questions with concepts.",
    "trace": "Predict each answer in a log from the answers before it.",
    "ask": "Answer questions from a folder of lessons, with sources.",
    "mark": "Suggest marks and write feedback for essays, short answers and code.",
    "runner": "Run students' code for a FOKE that is on another machine or in another container.",
}


def main(name: str, arguments: list[str]) -> None:
    command = import_module(f"foke_core.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"foke {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    try:
        command.run(parser.parse_args(arguments))
    except (BadFile, OSError) as problem:
        sys.exit(f"foke {name}: {' '.join(str(problem).split())}")
