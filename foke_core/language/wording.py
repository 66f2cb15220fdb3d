"""Likeness of wording, which catches the rare terms and notation that an encoder blurs."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PLURAL_OF_ING = re.compile(r"(?<=ing)s$")  # or "strings" would not meet "string"
# Small words that carry meaning when they open a line of code.
_STATEMENT = re.compile(r"^ *(for|if|else|while|with|except|do)\b(?=.{0,120}[:{)]$)", re.MULTILINE)
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ying|y|ing|ed|es|e|(?<!s)s)$")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return _ENDING.sub("", _PLURAL_OF_ING.sub("", word.lower()))


def words(text: str) -> list[str]:
    return _WORD.findall(_COMMAND.sub(" ", text).lower())


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


@cache
def small_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # That list holds some words that courses are about.
    return ENGLISH_STOP_WORDS - {"system", "interest", "empty", "name", "fire", "one", "two"}


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in small_words()]


def terms(text: str) -> list[str]:
    """Stems of the words that carry meaning, and pairs of them."""
    kept = content_stems(text)
    return kept + [f"{a} {b}" for a, b in pairwise(kept)] + _STATEMENT.findall(text)


def spellings(text: str) -> list[str]:
    """Runs of three to five characters, which need no language and forgive a misspelling."""
    text = " ".join(text.lower().split())
    return [text[i : i + size] for size in (3, 4, 5) for i in range(len(text) - size + 1)]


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

    def likeness(self, texts: Sequence[str], among: np.ndarray | None = None) -> np.ndarray:
        """A row for each of the texts: its cosine to each text of the collection, or to some."""
        rows = self.rows if among is None else self.rows[among]
        return (rows @ self._weights.transform(self._counter.transform(texts)).T).toarray().T
