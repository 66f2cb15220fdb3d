"""How often the first tag is one that the course's authors gave."""

from itertools import pairwise
from pathlib import Path

from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.content.data import BANKS, Row, course_options, is_tuning, labelled, run_tag, share

FOLDS = 5
BANDS = (0, 0.4, 0.6, 0.8, 1.001)


def from_lessons(data: Path) -> Row:
    outcomes = {}
    for label, name in BANKS.items():
        rows = labelled(data, name)
        outcomes[label] = _held_out(rows, run_tag(rows, *course_options(data, name)))
    return _figures("tag_top1", outcomes)


def with_examples(data: Path) -> Row:
    outcomes: dict[str, list[tuple[bool, float]]] = {label: [] for label in BANKS}
    for label, name in BANKS.items():
        rows = labelled(data, name)
        for fold in range(FOLDS):
            asked = rows[fold::FOLDS]
            known = [row for place, row in enumerate(rows) if place % FOLDS != fold]
            tags = run_tag(asked, *course_options(data, name), examples=known)
            outcomes[label] += _held_out(asked, tags)
    return _figures("tag_top1_examples", outcomes)


def discovery(data: Path) -> Row:
    """With no concepts given: how many 500 questions yield, and how well they match the labels."""
    found, authors, agreement = [], [], []
    for name in BANKS.values():
        rows = labelled(data, name)[:500]
        ours = [tag["concepts"][0] for tag in run_tag(rows)]
        theirs = [row["skills"][0] for row in rows]
        found.append(len(set(ours)))
        authors.append(len(set(theirs)))
        agreement.append(round(adjusted_mutual_info_score(theirs, ours), 2))
    return {"concepts_from_500": found, "authors_concepts": authors, "discovery_ami": agreement}


def _held_out(rows: list[Row], tags: list[Row]) -> list[tuple[bool, float]]:
    return [
        (tag["concepts"][0] in row["skills"], tag["confidence"])
        for row, tag in zip(rows, tags, strict=True)
        if not is_tuning(row["id"])
    ]


def _figures(name: str, outcomes: dict[str, list[tuple[bool, float]]]) -> Row:
    pooled = [outcome for own in outcomes.values() for outcome in own]
    bands = [[hit for hit, sure in pooled if low <= sure < high] for low, high in pairwise(BANDS)]
    return {
        name: [share([hit for hit, _ in own]) for own in outcomes.values()],
        f"{name}_questions": [len(own) for own in outcomes.values()],
        f"{name}_by_band": [share(band) for band in bands],
        f"{name}_band_sizes": [len(band) for band in bands],
    }
