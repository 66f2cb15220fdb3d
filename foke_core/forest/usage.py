"""How much one text uses the words that are particular to another."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from foke_core.language.current import CHINESE, language
from foke_core.language.wording import small_words, stem, stems, words

KEYWORDS = 15


class Usage:
    def __init__(self, texts: Sequence[str]) -> None:
        written = [words(text) for text in texts]
        self._counts = [Counter(map(stem, found)) for found in written]
        spellings = Counter(word for found in written for word in found)
        self._spelling = {stem(word): word for word, _ in reversed(spellings.most_common())}
        overall = Counter(stem(word) for word in spellings.elements())
        self._keywords = [_keywords(count, overall) for count in self._counts]

    def table(self) -> np.ndarray:
        """[user, owner]: from 0 to 1."""
        indices = range(len(self._counts))
        return np.array([[sum(self._uses(a, b).values()) for b in indices] for a in indices])

    def borrowed(self, user: int, owner: int, names: str) -> list[str]:
        """Up to three words that the user leans on, from the names of what the owner teaches."""
        taught = set(stems(names))
        uses = self._uses(user, owner)
        keys = [k for k in sorted(uses, key=lambda k: -uses[k]) if uses[k] and k in taught]
        spelled = (self._spelling[key] for key in keys)
        shortest = 2 if language() == CHINESE else 3
        return [word for word in spelled if len(word) >= shortest and word not in small_words()][:3]

    def _uses(self, user: int, owner: int) -> dict[str, float]:
        count = self._counts[user]
        return {k: share * count[k] / (count[k] + 2) for k, share in self._keywords[owner].items()}


def _keywords(count: Counter[str], overall: Counter[str]) -> dict[str, float]:
    """The stems that are most over-represented, with shares that sum to 1."""
    expected = count.total() / max(1, overall.total())
    surprise = {k: n * math.log(n / (overall[k] * expected)) for k, n in count.items() if n >= 3}
    best = [key for key in sorted(surprise, key=lambda k: -surprise[k]) if surprise[key] > 0]
    weights = {key: math.sqrt(surprise[key]) for key in best[:KEYWORDS]}
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}
