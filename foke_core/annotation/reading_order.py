"""Which questions a language model should read first, when it cannot read them all at once."""

from collections.abc import Mapping


def reading_order(confidences: Mapping[str, float], trial: int = 16) -> list[str]:
    """Question ids: a few of the surest, then the rest from the most doubtful.

    The model's word counts only once it has done well on questions whose concept is known, and
    then helps most where the encoder is in doubt. A confirmed question has confidence 1.
    """
    ranked = sorted(confidences, key=lambda key: -confidences[key])
    return ranked[:trial] + ranked[trial:][::-1]
