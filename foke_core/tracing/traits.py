"""What a question's form and exact words say about its difficulty, apart from its meaning."""

import numpy as np

from foke_core.annotation.values import QuestionText
from foke_core.tracing.values import Traits

WORDING_BITS, ANSWER_BITS = 11, 9
LONGEST = 5000  # characters read


def traits_of(question: QuestionText, rating: float | None = None) -> Traits:
    """`rating` is the difficulty that its author gave it, on any scale."""
    text, choices = question.text, question.choices
    mean_choice = sum(map(len, choices)) / max(1, len(choices))
    return Traits(
        np.log1p([len(text), len(choices), mean_choice]),
        _spelling(question.wording, WORDING_BITS),
        _spelling(question.answer, ANSWER_BITS),
        None if rating is None else np.array([rating]),
    )


def _spelling(text: str, bits: int) -> np.ndarray:
    """Runs of 3 to 5 bytes, hashed with a sign: no vocabulary to store, and any language."""
    spaced = f" {' '.join(text[:LONGEST].casefold().split())} "
    letters = np.frombuffer(spaced.encode(errors="replace"), np.uint8).astype(np.uint64)
    runs = [letters]
    for length in range(1, 5):
        runs.append(runs[-1][:-1] << np.uint64(8) | letters[length:])
    distinct, counts = np.unique(np.concatenate(runs[2:]), return_counts=True)
    hashes = distinct * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(63 - bits)
    sign, place = np.divmod(hashes.astype(int), 2**bits)
    row = np.bincount(place, (2 * sign - 1) * (1 + np.log(counts)), 2**bits)
    return (row / np.linalg.norm(row).clip(1)).astype(np.float32)
