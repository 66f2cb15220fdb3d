"""Which points of a model answer a student's short answer speaks to.

Likeness of wording shows that a point is addressed, not that it is got right, so this gives
feedback to revise from and never a mark.
"""

import re
from dataclasses import dataclass

from foke_core.language.encoder import Encoder

ADDRESSED = 0.45
FEWEST_WORDS = 3


@dataclass(frozen=True)
class Point:
    text: str  # a sentence of the model answer
    quote: str | None  # the student's sentence about it


def find_points(prompt: str, reference: str, answer: str, encoder: Encoder) -> list[Point]:
    points, said = sentences(reference), sentences(answer)
    if not (points and said):
        return [Point(point, None) for point in points]
    asked = sentences(prompt) or [prompt]
    vectors = encoder.encode([*points, *said, *asked])
    wanted, given = vectors[: len(points)], vectors[len(points) : -len(asked)]
    likeness = wanted @ given.T
    # A sentence that only repeats the question is on the subject but makes no point.
    likeness[:, (given @ vectors[-len(asked) :].T).max(axis=1) > 0.9] = 0
    # Nor does one that has only the question's own words in common with the point.
    for row, point_text in zip(likeness, points, strict=True):
        own_words = _words(point_text) - _words(prompt)
        row[[bool(own_words) and own_words.isdisjoint(_words(text)) for text in said]] = 0
    quotes: dict[int, str] = {}
    # Best matches first, and each sentence once: all points on one subject sound rather alike.
    while likeness.max() >= ADDRESSED:
        point, sentence = divmod(int(likeness.argmax()), len(said))
        quotes[point] = said[sentence]
        likeness[point, :] = likeness[:, sentence] = 0
    return [Point(point, quotes.get(number)) for number, point in enumerate(points)]


def _words(text: str) -> set[str]:
    # Chinese and Japanese have no spaces, so each of their characters counts as a word.
    return set(re.findall(r"[\u3040-\u9fff]|\w+", text.casefold()))


def sentences(text: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split(r"(?<=[.!?;])\s+|(?<=[。！？])|\n", text)]
    whole = [piece for piece in pieces if len(piece.split()) >= FEWEST_WORDS]
    return whole or [piece for piece in pieces if piece]
