"""Tasks that Celery's scheduler runs at an interval."""

from collections.abc import Callable
from typing import Any

from celery import shared_task

SCHEDULE: dict[str, dict[str, Any]] = {}


def every(seconds: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Run a quick function on the fast queue. It belongs in an app's `tasks` module."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        name = f"{function.__module__}.{function.__name__}"
        shared_task(name=name)(function)
        SCHEDULE[name] = {"task": name, "schedule": seconds, "options": {"expires": seconds}}
        return function

    return register
