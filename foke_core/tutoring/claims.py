"""Whether a passage bears a sentence out, judged by their words so that no model is trusted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from foke_core.language.notation import without_layout
from foke_core.language.tokens import all_words, sentences
from foke_core.language.wording import stem

IN_ONE_PLACE = 0.8  # the share of a claim's words that two neighbouring sentences must hold
IN_ORDER = 0.6  # and in the same order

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


@dataclass(frozen=True)
class Basis:
    passage: int
    text: str  # the sentence, or two, that the claim is nearest to
    share: float  # of the claim's words that it holds
    holds: bool


def basis_of(sentence: str, material: Sequence[str], own_words: float = 0) -> Basis | None:
    """`own_words` is the share of the sentence's words that need not be in the passage."""
    claim = Statement(sentence)
    if len(claim.words) < 2:
        return None
    found = []
    for number, passage in enumerate(material):
        vocabulary = set(Statement(passage).words)
        foreign = sum(word not in vocabulary for word in claim.words) / len(claim.words)
        for place in _places(passage):
            share = sum(word in place.words for word in claim.words) / len(claim.words)
            near = foreign <= own_words and share >= IN_ONE_PLACE - own_words
            holds = near and _agrees(claim, place, IN_ORDER - own_words)
            found.append(Basis(number, place.text, share, holds))
    return max(found, key=lambda one: (one.holds, one.share - len(one.text) / 1000), default=None)


def _places(passage: str) -> Iterator[Statement]:
    parts = sentences(passage)
    for start in range(len(parts)):
        for end in range(start + 1, min(start + 2, len(parts)) + 1):
            yield Statement(" ".join(parts[start:end]))


def _agrees(claim: Statement, place: Statement, in_order: float) -> bool:
    runs = SequenceMatcher(None, claim.words, place.words, autojunk=False).get_matching_blocks()
    return (
        sum(run.size for run in runs) >= in_order * len(claim.words)
        and claim.negated == place.negated
        and claim.numbers <= place.numbers
        and EXACT.intersection(claim.said) <= set(place.said)
        and all(formula in place.tight for formula in claim.formulas)
    )
