"""Whether a passage bears a sentence out, judged by their words so that no model is trusted."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from foke_core.language.notation import FOREIGN_PROSE, with_decimal_points, without_layout
from foke_core.language.tokens import all_words, sentences
from foke_core.language.wording import stem

SIDE_BY_SIDE = 0.75  # the share of a claim's neighbouring words that must be so in the lesson too
NEAR = 0.55  # the share of words that a claim and the sentence that it was after have in common

_GLUE = (
    "a an the this that these those it its they them their we you your our us i is are was were be "
    "been being has have had do does did can will would to of in on at for with as by from and or "
    "so then also which who what where when how there here because since therefore thus s "
    "called means meaning refers defined known simply just example "
    "el la los las un una de del que es son se y o en por para con al lo su"
)
_NEGATIONS = (
    "not no never cannot t nor neither none without "
    "nunca ni sin jamas tampoco ningun ninguno ninguna nadie"
)
# Changing one of these changes the claim, however long the sentence is.
_EXACT = (
    "zero one two three four five six seven eight nine ten eleven twelve twenty hundred thousand "
    "half twice all every only always more less most least above below before after true false yes "
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez cien mil mitad doble todo toda "
    "todos todas solo siempre mas menos mayor menor antes despues verdadero falso"
)
GLUE, NEGATIONS, EXACT = (frozenset(words.split()) for words in (_GLUE, _NEGATIONS, _EXACT))
_EXACT_CHARACTER = re.compile("[零一二两三四五六七八九十百千万半倍都只总最大小多少前后正负反]")
# A sentence that opens so means little without the one before it.
LEANS_BACK = re.compile(
    r"(?:this|that|these|those|its?|they|then|so|thus|however|but|and|or|also|here|now|therefore"
    r"|for (?:example|instance)|in other words|followed|must"
    r"|est[aeo]s?|es[aeo]s?|así|entonces|pero|además|también|sin embargo"
    r"|por (?:eso|tanto|ejemplo))\b|[这這那它]|因此|所以|但是|例如",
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
        self.numbers = set(_NUMBER.findall(with_decimal_points(text)))
        self.negated = bool(
            NEGATIONS.intersection(self.said) or re.search("[不没沒非无無未]", text)
        )

    @cached_property
    def tight(self) -> str:
        return tight(self.text)

    @cached_property
    def formulas(self) -> list[str]:
        text = FOREIGN_PROSE().sub("\n", without_layout(self.text).replace("−", "-"))
        runs = _RUN.findall(_SHORT_WORD.sub("\n", text))
        return [tight(run).strip("()") for run in runs if _OPERATOR.search(run)]


def tight(text: str) -> str:
    """A formula or code as it is however it was spaced."""
    return re.sub(r"[\s{}$`]", "", without_layout(text).replace("−", "-")).lower()


def bears_out(passage: str, sentence: str, own_words: float = 0) -> bool:
    """Whether it is one of the passage's sentences, shortened or with other small words.

    `own_words` is the share of its words that may be new to the passage.
    """
    claim, vocabulary = Statement(sentence), set(Statement(passage).words)
    known = [word for word in claim.words if word in vocabulary]
    if len(known) < max(2, (1 - own_words) * len(claim.words)):
        return False
    return any(_agrees(claim, known, Statement(one)) for one in sentences(passage))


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


def _agrees(claim: Statement, known: list[str], place: Statement) -> bool:
    rest, neighbours = iter(place.words), set(pairwise(place.words))
    side_by_side = [pair in neighbours for pair in pairwise(known)]
    return (
        all(word in rest for word in known)  # and in that order
        and side_by_side[0]  # or one clause's subject could take another's verb
        and sum(side_by_side) >= SIDE_BY_SIDE * len(side_by_side)
        and claim.negated == place.negated
        and claim.numbers <= place.numbers
        and EXACT.intersection(claim.said) <= set(place.said)
        and set(_EXACT_CHARACTER.findall(claim.text)) <= set(place.text)
        and all(formula in place.tight for formula in claim.formulas)
    )
