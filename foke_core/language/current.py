"""The language of the course at hand, which decides how its text is split and stemmed.

The engine's entry points set it for all that they call, as Django does with the reader's language.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

ENGLISH, SPANISH, CHINESE = "en", "es", "zh"

P = ParamSpec("P")
T = TypeVar("T")

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """An ISO 639-1 code."""
    return _language.get()


@contextmanager
def reading(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def in_course_language(function: Callable[P, T]) -> Callable[P, T]:
    """Runs it in the language of its first argument that has one: an encoder or an index."""

    @wraps(function)
    def wrapped(*args: P.args, **kwargs: P.kwargs) -> T:
        code = next(one.language for one in (*args, *kwargs.values()) if hasattr(one, "language"))
        with reading(code):
            return function(*args, **kwargs)

    return wrapped
