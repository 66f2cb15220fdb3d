"""The opening check: a search along the course for the point that a student has reached."""

from collections.abc import Mapping, Sequence

LENGTH = 8
SLIP = 0.15  # the chance of a wrong answer on a concept that is known
LUCK = 0.25


def next_concept(order: Sequence[int], outcomes: Mapping[int, bool]) -> int | None:
    """The concept to ask about next: the unasked one whose outcome is hardest to foresee.

    `order` is the teaching order, and the belief is over how many of those concepts are known.
    """
    belief = [1.0] * (len(order) + 1)
    for place, concept in enumerate(order):
        if concept in outcomes:
            for reached in range(len(belief)):
                right = 1 - SLIP if place < reached else LUCK
                belief[reached] *= right if outcomes[concept] else 1 - right
    total, unknown, doubt = sum(belief), 0.0, {}
    for place, concept in enumerate(order):
        unknown += belief[place] / total
        if concept not in outcomes:
            doubt[concept] = unknown * (1 - unknown)
    return max(doubt, key=lambda concept: doubt[concept], default=None)
