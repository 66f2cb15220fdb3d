"""The order in which lessons are taught."""

import re
from collections.abc import Sequence

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.names import lesson_name
from foke_core.forest.usage import Usage
from foke_core.language.cues import Cue
from foke_core.language.scripts import with_digits
from foke_core.language.wording import content_stems

_OPENER = Cue(
    r"\b(?:basics?|intro\w*|getting started|fundamentals|foundations?)\b",
    es=r"\b(?:fundamentos|básic[oa]s|primeros pasos)\b",
    zh="绪论|导论|引言|入门|基础|概述",
)


def teaching_order(documents: Sequence[Document]) -> tuple[list[Document], bool]:
    """The lessons in order, and whether that order is the author's.

    Numbers in file names or titles decide, then the order given. If that is merely alphabetical,
    lessons whose words the others use come first.
    """
    names = [document.name for document in documents]
    for labels in (names, [document.title for document in documents]):
        numbers = [_number(label) for label in labels]
        if len(set(numbers) - {()}) >= 0.7 * len(documents):
            places = sorted(range(len(names)), key=lambda i: _place(numbers[i], labels[i]))
            return [documents[i] for i in places], True
    if len(names) < 4 or names not in (sorted(names), sorted(names, key=str.lower)):
        return list(documents), True
    return _by_usage(documents), False


def _number(label: str) -> tuple[int, ...]:
    """A number within the first few words, as in 02-03-slope, Week 4 or Lecture_12."""
    label = with_digits(label)
    found = re.match(r"(?:[^\W\d_]++[\W_]*+){0,2}(\d{1,4}(?:[._-]\d{1,4})*)", label)
    return tuple(map(int, re.findall(r"\d+", found[1]))) if found else ()


def _place(number: tuple[int, ...], label: str) -> tuple[float, ...]:
    return number or ((-1,) if _OPENER().search(label) else (np.inf,))


def _by_usage(documents: Sequence[Document]) -> list[Document]:
    use = Usage([document.text for document in documents]).table()
    np.fill_diagonal(use, 0)
    # Long lessons use more of everything, and a lesson that uses little can be taken early.
    needed = (use / (use.sum(axis=1, keepdims=True) + 1e-9)).sum(axis=0)
    rank = np.log(use.sum(axis=1) + 0.01) - np.log(needed + 0.01)
    titles = [lesson_name(document) or "" for document in documents]
    rank -= [100 * bool(_OPENER().search(title)) for title in titles]
    subjects = [{stem[:4] for stem in content_stems(title)} for title in titles]
    for i in sorted(range(len(titles)), key=lambda i: len(subjects[i])):
        # "List methods" comes after "Lists".
        broader = [
            rank[j] + 1e-6 for j, other in enumerate(subjects) if set() < other < subjects[i]
        ]
        rank[i] = max([rank[i], *broader])
    return [documents[i] for i in np.argsort(rank, kind="stable")]
