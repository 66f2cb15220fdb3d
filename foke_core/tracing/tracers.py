"""The tracers by name. Importing this module loads none of their libraries."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from foke_core.tracing.values import History, Questions

if TYPE_CHECKING:
    from foke_core.tracing.base import Tracer

DEFAULT = "auto"
TRACERS = ("auto", "irt", "gaskt", "gtrkt")  # each is a module here, with a class of that name


def tracer_class(name: str) -> type["Tracer"]:
    if name not in TRACERS:
        raise ValueError(f"There is no tracer called “{name}”.")
    return getattr(import_module(f"foke_core.tracing.{name}"), name.title())


def fit(
    histories: Sequence[History], questions: Questions, name: str = DEFAULT, **options: Any
) -> "Tracer":
    """With no histories at all, the tracer starts from its priors."""
    from foke_core.tracing.log import Log

    counted = ([answer for answer in history if answer.weight] for history in histories)
    return tracer_class(name).fit(
        Log([history for history in counted if history], questions), **options
    )
