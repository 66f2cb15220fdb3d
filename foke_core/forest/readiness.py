"""How much of a query a reader has met by the end of each lesson."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from foke_core.language.notation import forms
from foke_core.language.tokens import all_words
from foke_core.language.wording import stem

_SYMBOL = re.compile(r"\\[a-zA-Z]+|[<>=!+*/-]=|\*\*|[\[{<>%^]")


def _signs(text: str) -> set[str]:
    """Small words count, since in code they are notation."""
    return {*map(stem, all_words(text)), *_SYMBOL.findall(text), *forms(text)}


class Readiness:
    def __init__(self, lessons: Sequence[str]) -> None:
        self._count = len(lessons)
        self._first: dict[str, int] = {}
        self._holders: Counter[str] = Counter()
        for number, text in enumerate(lessons):
            for sign in _signs(text):
                self._first.setdefault(sign, number)
                self._holders[sign] += 1

    def unmet(self, query: str) -> np.ndarray:
        """By lesson, the share of the query's words and notation that only later ones have."""
        known = sorted(sign for sign in _signs(query) if sign in self._first)
        if not known:
            return np.zeros(self._count)
        rarity = np.log((self._count + 1) / (np.array([self._holders[one] for one in known]) + 0.5))
        firsts = np.array([self._first[one] for one in known], dtype=int)
        return 1 - np.cumsum(np.bincount(firsts, rarity / rarity.sum(), self._count))
