"""Groups of short answers that say the same thing, to be marked together."""

import numpy as np

from foke_core.assessment.answers.design import vectors, wording
from foke_core.assessment.values import Pile, Reading

ALIKE = 0.7  # the least likeness of any two in a group


def group_answers(pile: Pile) -> list[list[str]]:
    """The ids of all the work, largest group first. Blank answers make a group of their own."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    kinds: dict[tuple[object, ...], list[int]] = {}
    for at, work in enumerate(pile.work):
        kinds.setdefault(_kind(work.reading), []).append(at)
    groups = []
    for rows in kinds.values():
        readings = [pile.work[at].reading for at in rows]
        labels = np.zeros(len(rows))
        if len(rows) > 1 and readings[0].features:
            meaning, words = vectors(readings), wording(readings)
            same_words = words @ words.T
            wordless = ~words.any(axis=1)
            same_words[np.ix_(wordless, wordless)] = 1
            distance = np.maximum(0, 1 - 0.6 * meaning @ meaning.T - 0.4 * same_words)
            tree = linkage(squareform(distance, checks=False), "complete")
            labels = fcluster(tree, 1 - ALIKE, "distance")
        groups += [np.array(rows)[labels == label] for label in np.unique(labels)]
    groups.sort(key=lambda group: (-len(group), group[0]))
    return [[pile.work[at].id for at in group] for group in groups]


def _kind(reading: Reading) -> tuple[object, ...]:
    """Answers that differ in these stay apart, however alike they sound."""
    exact = [term for term in reading.terms if term[0].isdigit() or term == "not"]
    verdicts = [point.verdict == "contradicted" for point in reading.points]
    return bool(reading.features), any(verdicts), *exact, *reading.signs
