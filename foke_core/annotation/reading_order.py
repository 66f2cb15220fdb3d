"""Which questions a language model should read first, when it cannot read them all at once."""

from collections.abc import Mapping, Set

SURE = 0.9


def reading_order(
    confidences: Mapping[str, float],
    trial: int = 16,
    *,
    read: Set[str] = frozenset(),
    settled: Set[str] = frozenset(),
) -> list[str]:
    """Question ids: a few sure ones, then the rest from the most doubtful.

    The model's word counts only once it has done well on questions whose concept is known, and
    then helps most where the encoder is in doubt. A confirmed question has confidence 1.
    Those already `read` are left out, and count towards the trial. The tags of the `settled`
    cannot change, so after the trial they come last.
    """
    ranked = sorted(confidences, key=lambda key: -confidences[key])
    # The very surest are often copies of one question, so the trial is spread over more.
    sure = [key for key in ranked if confidences[key] >= SURE]
    confirmed = [key for key in sure if confidences[key] == 1]
    pool = confirmed if len(confirmed) >= trial else ranked[: max(trial, len(sure))]
    wanted = trial - len(read & set(pool))
    pool = [key for key in pool if key not in read]
    first = pool[:: max(1, len(pool) // wanted)][:wanted] if wanted > 0 else []
    rest = (key for key in reversed(ranked) if key not in first and key not in read)
    return first + sorted(rest, key=lambda key: key in settled)
