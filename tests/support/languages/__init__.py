"""Five-lesson courses in Spanish and Chinese. A model wrote and labelled them.

`bank.tsv` has a question's section, its text and its answer. `asked.tsv` has the lesson that
answers a student's question, or nothing if none does, and the question.
"""

from pathlib import Path

from foke_core.commands.files import read_lessons

FOLDER = Path(__file__).parent
TUNING = ["es-economics", "zh-physics"]
HELD_OUT = ["es-biology", "zh-computing"]


def lessons_of(course):
    return read_lessons(FOLDER / course / "lessons")


def table(course, name):
    lines = (FOLDER / course / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]
