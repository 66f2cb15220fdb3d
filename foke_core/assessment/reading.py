"""Reads submissions once, so that marks can be suggested again and again without a model."""

import hashlib
import json
from collections.abc import Sequence

from foke_core.assessment.answers.reading import read_answer
from foke_core.assessment.essays.reading import read_essay
from foke_core.assessment.scorers import model_for
from foke_core.assessment.values import MAX_TEXT, Assignment, Reading
from foke_core.language.encoder import Encoder, Remembering

METHOD = 3  # raise it when a reading would come out differently


def stamp(assignment: Assignment, encoder: str) -> str:
    """A stored reading holds as long as this stays the same."""
    sources = [METHOD, encoder, model_for(assignment.kind), assignment.prompt]
    return hashlib.sha256(json.dumps([*sources, assignment.references]).encode()).hexdigest()[:16]


def read_work(assignment: Assignment, texts: Sequence[str], encoder: Encoder) -> list[Reading]:
    if any(len(text) > MAX_TEXT for text in texts):
        raise ValueError(f"A submission may have at most {MAX_TEXT:,} characters.")
    read = read_essay if assignment.kind == "essay" else read_answer
    blank = Reading(stamp=stamp(assignment, encoder.name), sentences=[])
    encoder = Remembering(encoder)
    found = {text: read(assignment, text, encoder, blank) for text in dict.fromkeys(texts)}
    return [found[text] for text in texts]
