"""What a student's choosing and dismissing of steps means for later ones."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from foke_core.planning.values import Choice

CHOSEN_FOR = timedelta(hours=12)
DISMISSED_FOR = timedelta(days=3)
WORK_DISMISSED_FOR = timedelta(days=1)  # since it may fall due meanwhile
REMEMBERED_FOR = timedelta(days=30)

Key = tuple[str, int]


def key_of(kind: str, subject: int) -> Key:
    """Reading and practising a topic are chosen and dismissed together."""
    return ("topic" if kind in ("read", "practise") else kind, subject)


def dismissed(choices: Sequence[Choice], now: datetime) -> set[Key]:
    latest = {key_of(choice.kind, choice.subject): choice for choice in choices}
    return {
        key
        for key, choice in latest.items()
        if not choice.chosen
        and now - choice.at < (WORK_DISMISSED_FOR if choice.kind == "work" else DISMISSED_FOR)
    }


def chosen(choices: Sequence[Choice], since: datetime) -> tuple[Key, datetime] | None:
    """The step that they last chose and when, unless that was before `since`."""
    last = next((choice for choice in reversed(choices) if choice.chosen), None)
    return (key_of(last.kind, last.subject), last.at) if last and last.at > since else None


def liking(choices: Sequence[Choice], kind: str) -> float:
    """From 0.75 for a kind of step that they always dismiss to 1.25 for one that they choose."""
    made = [choice.chosen for choice in choices if choice.kind == kind]
    return 0.75 + 0.5 * (sum(made) + 2) / (len(made) + 4)
