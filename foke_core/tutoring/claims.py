"""Whether a passage bears a sentence out, judged by their words so that no model is trusted."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from foke_core.language.notation import without_layout
from foke_core.language.tokens import all_words, sentences
from foke_core.language.wording import stem

IN_ONE_PLACE = 0.8  # the share of a claim's words that two neighbouring sentences must hold
SIDE_BY_SIDE = 0.75  # the share of its neighbouring words that must be neighbours there too
NEAR = 0.55  # the share of words that a claim and the sentence that it was after have in common

_GLUE = (
    "a an the this that these those it its they them their we you your our us i is are was were be "
    "been being has have had do does did can will would to of in on at for with as by from and or "
    "so then also which who what where when how there here because since therefore thus s "
    "called means meaning refers defined known simply just example "
    "el la los las un una de del que es son se y o en por para con al lo su"
)
_NEGATIONS = "not no never cannot t nor neither none without nunca ni sin"
# Changing one of these changes the claim, however long the sentence is.
_EXACT = (
    "zero one two three four five six seven eight nine ten eleven twelve twenty hundred thousand "
    "half twice all every only always more less most least above below before after true false yes"
)
GLUE, NEGATIONS, EXACT = (frozenset(words.split()) for words in (_GLUE, _NEGATIONS, _EXACT))
# A sentence that opens so means little without the one before it.
LEANS_BACK = re.compile(
    r"(?:this|that|these|those|its?|they|then|so|thus|however|but|and|or|also|here|now|therefore"
    r"|for (?:example|instance)|in other words|followed|must)\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_ATOM = r"\\[a-zA-Z]+|\d+(?:[.,]\d+)*|(?<![^\W\d])[a-zA-Z]{1,2}(?![^\W\d])|[-+*/^=<>≤≥≠×÷_%(){}]"
_RUN = re.compile(rf"(?:(?:{_ATOM}) ?)+")
_OPERATOR = re.compile(r"[+*/^=<>≤≥≠×÷\\]|\d ?-|- ?\d")
_SHORT_WORD = re.compile(r"\b(?:of|to|in|is|an|as|at|be|if|it|on|or|we|do|no|so|by)\b", re.I)


class Statement:
    def __init__(self, text: str) -> None:
        self.text = text
        self.said = all_words(text)
        self.words = [stem(word) for word in self.said if word not in GLUE]
        self.numbers = set(_NUMBER.findall(text))
        self.negated = bool(NEGATIONS.intersection(self.said) or re.search("[不没非无]", text))

    @cached_property
    def tight(self) -> str:
        return tight(self.text)

    @cached_property
    def formulas(self) -> list[str]:
        runs = _RUN.findall(_SHORT_WORD.sub("\n", without_layout(self.text).replace("−", "-")))
        return [tight(run).strip("()") for run in runs if _OPERATOR.search(run)]


def tight(text: str) -> str:
    """A formula or code as it is however it was spaced."""
    return re.sub(r"[\s{}$`]", "", without_layout(text).replace("−", "-")).lower()


def bears_out(passage: str, sentence: str, own_words: float = 0) -> bool:
    """`own_words` is the share of the sentence's words that need not be in the passage."""
    claim, vocabulary = Statement(sentence), set(Statement(passage).words)
    foreign = sum(word not in vocabulary for word in claim.words)
    if len(claim.words) < 2 or foreign > own_words * len(claim.words):
        return False
    return any(_agrees(claim, place, own_words) for place in _places(passage))


def meant_by(sentence: str, candidates: Sequence[str]) -> list[str]:
    """The one or two of the candidates that a sentence is a loose version of, in their order."""
    said = set(Statement(sentence).words)
    found: dict[int, str] = {}
    while len(found) < 2:
        shares = {}
        for number, candidate in enumerate(candidates):
            words = set(Statement(candidate).words)
            if number not in found and len(shared := said & words) >= 3:
                # A second is taken only for a part of the sentence that the first leaves over.
                share = len(shared) / (len(words) if found else min(len(words), len(said)))
                shares[number] = (share + len(shared) / 100, shared)
        best = max(shares, key=lambda number: shares[number][0], default=None)
        if best is None or shares[best][0] < NEAR:
            break
        found[best] = candidates[best]
        said -= shares[best][1]
    return [found[number] for number in sorted(found)]


def _places(passage: str) -> Iterator[Statement]:
    parts = sentences(passage)
    for start in range(len(parts)):
        for end in range(start + 1, min(start + 2, len(parts)) + 1):
            yield Statement(" ".join(parts[start:end]))


def _agrees(claim: Statement, place: Statement, own_words: float) -> bool:
    pairs, known = list(pairwise(claim.words)), set(pairwise(place.words))
    held = sum(word in place.words for word in claim.words) / len(claim.words)
    return (
        held >= IN_ONE_PLACE - own_words
        and sum(pair in known for pair in pairs) >= (SIDE_BY_SIDE - own_words) * len(pairs)
        and claim.negated == place.negated
        and claim.numbers <= place.numbers
        and EXACT.intersection(claim.said) <= set(place.said)
        and all(formula in place.tight for formula in claim.formulas)
    )
