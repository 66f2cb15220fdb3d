"""Finds words that are very likely wrong: a near twin of the word is far more probable there."""

import re
from difflib import SequenceMatcher

import numpy as np

from foke_core.assessment.scorers import Prediction, Predictor
from foke_core.assessment.values import Slip

MISSPELT = 7.0  # how much likelier the twin must be, in nats
SUSPECT, CONFIRMED = 2.5, 4.5  # by the words before; then by those on both sides
CHECKS = 5  # suspects that are read again
CONFUSED = [
    *("has have", "is are", "was were", "does do", "doesn't don't", "a an", "this these"),
    *("there their", "then than", "to too", "affect effect", "much many", "were where"),
    *("your you", "life live", "lose loose", "weather whether", "no know", "think thing"),
]
NO_APOSTROPHE = re.compile(
    r"\b(?:(?:do|does|did|is|are|was|were|could|would|should|have|has)n|can|won)(?=t\b)"
    r"|\b(?:that|there|what)(?=s\b)|\b(?:they|you)(?=re\b)|\bI(?=m\b|ve\b)"
)
_WORD = re.compile(r"(?<= )[a-z]+(?![\w'’-])")


def find_slips(text: str, known: set[str], seen: Prediction, model: Predictor) -> list[Slip]:
    """`known` words, those of the task, are not misspelt. Offsets are in `text`."""
    slips = [
        Slip(kind="spelling", start=m.start(), end=m.end() + len(rest), better=f"{m[0]}'{rest}")
        for m in NO_APOSTROPHE.finditer(text)
        for rest in re.findall(r"^\w+", text[m.end() : m.end() + 3])
    ]
    suspects, taken = [], {slip.start for slip in slips}
    for found in _WORD.finditer(text, 0, int(seen.spans[-2:, 0].min())):
        word, (start, end) = found[0], found.span()
        places = np.flatnonzero((seen.spans[:, 1] > start) & (seen.spans[:, 0] < end))
        chance = float(seen.chances[places].sum())
        if chance > -SUSPECT or start in taken:
            continue
        others = seen.alternatives(int(places[0]))
        gain, twin = max((others.get(f" {t}", -99) - chance, t) for t in _forms(word))
        if len(places) == 1 and gain >= SUSPECT:
            suspects.append((gain, Slip(kind="grammar", start=start, end=end, better=twin)))
        elif len(places) > 1 and word not in known and (right := _spelt(word, chance, others)):
            slips.append(Slip(kind="spelling", start=start, end=end, better=right))
    likeliest = [slip for _, slip in sorted(suspects, key=lambda pair: -pair[0])[:CHECKS]]
    return sorted(slips + _confirmed(text, likeliest, model), key=lambda slip: slip.start)


def _forms(word: str) -> set[str]:
    twins = {twin for pair in map(str.split, CONFUSED) if word in pair for twin in pair}
    if len(word) > 2 and not twins:
        roots = {word, *(word.removesuffix(ending) for ending in ("s", "es", "ed", "d", "ing"))}
        for root in (root for root in roots if len(root) > 2):
            twins |= {root, root + "s", root + "es", root + "ed", root.removesuffix("e") + "ing"}
            twins |= {root + "d", root + "e"} if root != word or word.endswith("e") else set()
    return twins - {word} or {word}


def _spelt(word: str, chance: float, others: dict[str, float]) -> str | None:
    for piece, likelihood in others.items():
        if likelihood - chance < MISSPELT:
            break
        twin = piece[1:]
        alike = piece[:2] == f" {word[0]}" and twin.isalpha() and abs(len(twin) - len(word)) <= 2
        # A longer word that holds the twin is more often a rare word than a mistake.
        if alike and twin not in word and SequenceMatcher(None, word, twin).ratio() >= 0.8:
            return twin
    return None


def _confirmed(text: str, slips: list[Slip], model: Predictor) -> list[Slip]:
    versions = []
    for slip in slips:
        before = " ".join(text[max(0, slip.start - 120) : slip.start].split()[-8:])
        after = " ".join(f"|{text[slip.end : slip.end + 80]}".split()[:5])[1:]
        versions += [
            f"{before} {word}{after}" for word in (text[slip.start : slip.end], slip.better)
        ]
    chances = model.likelihoods(versions)
    gains = [new - old for old, new in zip(chances[::2], chances[1::2], strict=True)]
    return [slip for slip, gain in zip(slips, gains, strict=True) if gain >= CONFIRMED]
