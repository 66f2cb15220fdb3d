"""The five weights that shape a piece of help, and what they ask of a tutor."""

from typing import NamedTuple

# What a language model is told for a low, a middle and a high weight.
_REQUESTS = {
    "visuals": (
        "Use plain sentences, with no table or diagram.",
        "",
        "Show the idea as a small table or a text diagram.",
    ),
    "examples": (
        "Give no example.",
        "Mention one short example.",
        "Work through a similar example, with different numbers or details.",
    ),
    "practice": (
        "Set no exercise.",
        "Suggest one thing to try.",
        "End with a short exercise for the student.",
    ),
    "guidance": (
        "Give only a nudge, and let the student find the way.",
        "Point to the next step.",
        "Guide the student in small numbered steps.",
    ),
    "encouragement": (
        "Be brief and factual.",
        "Be friendly.",
        "Be warm, and say that this takes practice.",
    ),
}


class Weights(NamedTuple):
    """Each is from 0 to 1."""

    visuals: float = 0.5
    examples: float = 0.5
    practice: float = 0.5
    guidance: float = 0.5
    encouragement: float = 0.5

    def levels(self) -> dict[str, int]:
        """0 for little, 1 for some and 2 for much, by name."""
        return {name: (value > 0.4) + (value > 0.6) for name, value in self._asdict().items()}

    def instructions(self) -> str:
        """Sentences for a prompt."""
        return " ".join(filter(None, (_REQUESTS[n][level] for n, level in self.levels().items())))


NAMES = Weights._fields
