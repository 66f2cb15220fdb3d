"""The map, tags and citations of small courses in Spanish and Chinese, through the commands."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.content.data import Row, run_tag
from benchmarks.tutor.asking import run_ask
from foke_core.commands.files import read_lessons
from foke_core.commands.main import main
from foke_core.language.encoder import ENGLISH_ENCODER
from tests.support.languages import FOLDER, HELD_OUT, TUNING, table


def other_languages() -> Row:
    """Each figure is a count and its total."""
    figures = {}
    for label, encoder in [("languages", ""), ("languages_english_encoder", ENGLISH_ENCODER)]:
        with patch.dict(os.environ, FOKE_ENCODER=encoder):
            figures[label] = {course: measure(course) for course in HELD_OUT + TUNING}
    return figures


def measure(course: str) -> Row:
    folder, bank, asked = FOLDER / course / "lessons", table(course, "bank"), table(course, "asked")
    headings = _headings_by_part(folder)
    taught = {heading for heading, _, _ in bank}
    rows = [{"id": n, "text": text, "answer": answer} for n, (_, text, answer) in enumerate(bank)]
    tags = [tag["concepts"][0] for tag in run_tag(rows, "--lessons", folder)]
    questions = [{"id": n, "question": question} for n, (_, question) in enumerate(asked)]
    answers = zip(asked, run_ask(folder, questions, "off"), strict=True)
    cited = [(lesson, answer["sources"][:1]) for (lesson, _), answer in answers]
    outcomes = {
        "topics_found": [any(one in own[:1] for own in headings.values()) for one in taught],
        "parts_that_are_topics": [own[0] in taught for own in headings.values()],
        "tag_top1": [row[0] in headings.get(tag, []) for row, tag in zip(bank, tags, strict=True)],
        "cited_first": [first == [lesson] for lesson, first in cited if lesson],
        "own_declined": [not first for lesson, first in cited if lesson],
        "unrelated_declined": [not first for lesson, first in cited if not lesson],
    }
    return {name: [sum(hits), len(hits)] for name, hits in outcomes.items()}


def _headings_by_part(folder: Path) -> dict[str, list[str]]:
    """For each concept of `foke forest` that is not a whole lesson."""
    sections = {document.name: document.sections for document in read_lessons(folder)}
    with TemporaryDirectory() as name:
        out = Path(name, "forest.json")
        main("forest", [str(folder), "--out", str(out)])
        concepts = json.loads(out.read_text(encoding="utf-8"))["concepts"]
    return {
        concept["id"]: [sections[at["lesson"]][at["section"]].heading for at in concept["sections"]]
        for concept in concepts
        if concept["parent"]
    }
