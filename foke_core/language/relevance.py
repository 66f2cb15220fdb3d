"""How much of a query's wording a text holds: BM25, scaled to lie from 0 to 1."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from foke_core.language.current import in_course_language, language
from foke_core.language.tokens import keywords

SATURATION, LENGTH_EFFECT = 1.2, 0.75  # BM25's usual k1 and b


def _terms(text: str) -> list[str]:
    found = keywords(text)
    return found + [f"{a} {b}" for a, b in pairwise(found)]


class Relevance:
    def __init__(self, texts: Sequence[str]) -> None:
        self.language = language()  # queries must be split as the texts were
        self._columns: dict[str, int] = {}
        counts = self._counts(texts, learn=True).tocoo()
        holders = np.bincount(counts.col, minlength=len(self._columns))
        self._rarity = np.log((len(texts) + 1) / (holders + 0.5))
        self._unknown = np.log(2 * len(texts) + 2)
        lengths = np.bincount(counts.row, counts.data, len(texts))
        relative = lengths[counts.row] / max(lengths.mean(), 1)
        counts.data /= counts.data + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relative)
        self._weights = counts.tocsc()

    def __contains__(self, term: str) -> bool:
        return term in self._columns

    @in_course_language
    def scores(self, query: str) -> np.ndarray:
        """For each text, by those of the query's terms that any text has."""
        columns, rarity = self._known(_terms(query))
        return self._weights[:, columns] @ rarity / max(rarity.sum(), 1e-9)

    def firsts(self, query: str) -> np.ndarray:
        """For each text, the share of the query's terms that no earlier text has."""
        columns, rarity = self._known(_terms(query))
        earliest = self._weights.indices[self._weights.indptr[columns]]
        return np.bincount(earliest, rarity, self._weights.shape[0]) / max(rarity.sum(), 1e-9)

    def familiarity(self, query: str) -> tuple[float, float]:
        """The best text's score when unknown words count, and the share of words that are known."""
        words = set(keywords(query))
        columns, rarity = self._known(list(words))
        possible = rarity.sum() + (len(words) - len(columns)) * self._unknown
        best = (self._weights[:, columns] @ rarity).max() / max(possible, 1e-9)
        return float(best), (len(columns) + 1) / (len(words) + 2)

    def phrases(self, phrases: Sequence[str]) -> Any:
        """Rows of unit length, whose products are the likeness of short phrases."""
        from sklearn.preprocessing import normalize

        rows = (self._counts(phrases, learn=False) > 0).multiply(np.sqrt(self._rarity)).tocsr()
        return normalize(rows) if min(rows.shape) else rows

    def _known(self, terms: list[str]) -> tuple[np.ndarray, np.ndarray]:
        found = sorted({self._columns[term] for term in terms if term in self._columns})
        columns = np.array(found, dtype=int)
        return columns, self._rarity[columns]

    def _counts(self, texts: Sequence[str], *, learn: bool) -> Any:
        known, columns, counts, ends = self._columns, [], [], [0]
        for text in texts:
            for term, count in Counter(_terms(text)).items():
                if learn or term in known:
                    columns.append(known.setdefault(term, len(known)))
                    counts.append(count)
            ends.append(len(columns))
        return sparse.csr_matrix((counts, columns, ends), (len(texts), len(known)), dtype=float)
