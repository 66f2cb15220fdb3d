"""Tasks that Celery's scheduler runs at an interval."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import shared_task

FIRST_RUN = 600  # seconds after a start at the latest, or frequent restarts would skip a task
LONGEST_DELAY = 60  # for which a busy queue may keep a frequent task waiting
SCHEDULE: dict[str, dict[str, Any]] = {}


def every(seconds: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Run a quick function on the fast queue. It belongs in an app's `tasks` module."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        name = f"{function.__module__}.{function.__name__}"
        shared_task(name=name)(function)
        SCHEDULE[name] = {
            "task": name,
            "schedule": seconds,
            "options": {"expires": max(seconds, LONGEST_DELAY)},
            "last_run_at": datetime.now(UTC) - timedelta(seconds=max(0, seconds - FIRST_RUN)),
        }
        return function

    return register
