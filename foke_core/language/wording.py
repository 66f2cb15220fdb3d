"""Likeness of wording, which catches the rare terms and notation that an encoder blurs."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ying|y|ing|ed|es|e|(?<!s)s)$")


def stem(word: str) -> str:
    return _ENDING.sub("", word.lower())


def stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(_COMMAND.sub(" ", text))]


def terms(text: str) -> list[str]:
    """Word stems and pairs of them, without the commonest English words."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    words = _WORD.findall(_COMMAND.sub(" ", text).lower())
    kept = [stem(word) for word in words if word not in ENGLISH_STOP_WORDS]
    return kept + [f"{a} {b}" for a, b in zip(kept, kept[1:], strict=False)]


class Wording:
    """TF-IDF vectors of unit length, weighted by a collection of texts."""

    def __init__(self, texts: Sequence[str], features: Callable[[str], list[str]] = terms) -> None:
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

        # Hashing keeps a query's unknown words, which rightly lower its likeness to every text.
        self._counter = HashingVectorizer(
            analyzer=features, alternate_sign=False, norm=None, dtype=np.float32
        )
        counts = self._counter.transform(texts)
        self._weights = TfidfTransformer(sublinear_tf=True).fit(counts)
        self.rows: Any = self._weights.transform(counts)

    def likeness(self, texts: Sequence[str] | None = None) -> np.ndarray:
        """Cosines of the texts (by default, of the collection) to each text of the collection."""
        if texts is None:
            return (self.rows @ self.rows.T).toarray()
        return (self.rows @ self._weights.transform(self._counter.transform(texts)).T).toarray().T
