"""Likeness of wording, which catches the rare terms and notation that an encoder blurs."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from foke_core.language.current import CHINESE, ENGLISH, SPANISH, language
from foke_core.language.scripts import (
    LETTERS,
    UNSPACED_RUN,
    folded,
    simplified,
    spellings_of,
    split_run,
)

COMMAND = re.compile(r"\\[a-zA-Z]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PLURAL_OF_ING = re.compile(r"(?<=ing)s$")  # or "strings" would not meet "string"
# Small words that carry meaning when they open a line of code.
_STATEMENT = re.compile(r"^ *(for|if|else|while|with|except|do)\b(?=.{0,120}[:{)]$)", re.MULTILINE)
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ying|y|ing|ed|es|e|(?<!s)s)$")
# The stop lists hold some words that courses are about.
_NOT_SMALL = {
    ENGLISH: "system interest empty name fire one two",
    SPANISH: "valor trabajo tiempo estado estados medio total poder cuenta lugar momento modo pais "
    "verdad sal uso empleo lado acuerdo",
    CHINESE: "光 点 区 边 秒 替代",
}


def stem(word: str) -> str:
    return _stem(word, language())


@lru_cache(maxsize=100_000)
def _stem(word: str, code: str) -> str:
    if code == ENGLISH:
        return _without_ending(word)
    if code == CHINESE:
        return simplified(_without_ending(word))
    from Stemmer import Stemmer

    try:
        return Stemmer(code).stemWord(folded(word))
    except KeyError:  # Snowball has no rules for this language
        return folded(word)


def singular(word: str) -> str:
    """Lighter than a Snowball stem, which would make one name of "integral" and "integración"."""
    return stem(word) if language() in (ENGLISH, CHINESE) else _without_ending(folded(word))


def _without_ending(word: str) -> str:
    return _ENDING.sub("", _PLURAL_OF_ING.sub("", word.lower()))


def words(text: str) -> list[str]:
    text = COMMAND.sub(" ", text).lower()
    if language() == ENGLISH:
        return _WORD.findall(text)
    found: list[str] = []
    for run in LETTERS.findall(unicodedata.normalize("NFKC", text)):
        found += split_run(run) if UNSPACED_RUN.match(run) else _WORD.findall(run)
    return found


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def small_words() -> frozenset[str]:
    """Those of English too, which most courses quote."""
    return _small_words(language())


@cache
def _small_words(code: str) -> frozenset[str]:
    import stopwordsiso
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    listed = ENGLISH_STOP_WORDS if code == ENGLISH else stopwordsiso.stopwords(code)
    own = " ".join(set(listed) - set(_NOT_SMALL.get(code, "").split()))
    if code == ENGLISH:
        return frozenset(own.split())
    versions = spellings_of(own) if code == CHINESE else [own, folded(own)]
    return _small_words(ENGLISH).union(*map(str.split, versions))


def content_stems(text: str) -> list[str]:
    small = small_words()
    return [stem(word) for word in words(text) if word not in small]


def terms(text: str) -> list[str]:
    """Stems of the words that carry meaning, and pairs of them."""
    kept = content_stems(text)
    return kept + [f"{a} {b}" for a, b in pairwise(kept)] + _STATEMENT.findall(text)


def spellings(text: str) -> list[str]:
    """Short runs of characters, which forgive a misspelling."""
    text = " ".join((text.lower() if language() == ENGLISH else folded(text)).split())
    sizes = (1, 2, 3) if language() in (CHINESE, "ja") else (3, 4, 5)
    return [text[i : i + size] for size in sizes for i in range(len(text) - size + 1)]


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
