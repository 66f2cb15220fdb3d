"""Lets long work on the local model make way for something urgent, and lose nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_urgent: ContextVar[Callable[[], None] | None] = ContextVar("urgent", default=None)


@contextmanager
def pausing_for(urgent: Callable[[], None] | None) -> Iterator[None]:
    """Within the block, `urgent` is called before each step of the model, and may use it too."""
    token = _urgent.set(urgent)
    try:
        yield
    finally:
        _urgent.reset(token)


def offer_pause() -> None:
    if urgent := _urgent.get():
        with pausing_for(None):
            urgent()
