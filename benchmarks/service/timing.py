"""Times some work: by the clock, in CPU of Python and PostgreSQL together, and in queries."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from django.db import connection

from benchmarks.service.findings import Timing
from tests.site.outsiders import undone


class TooSlow(BaseException):
    """Not an Exception, which the work might catch."""


class Run(NamedTuple):
    clock: float
    cpu: float
    queries: int


class Stopwatch:
    def __init__(self) -> None:
        with connection.cursor() as cursor:
            # Under load no second core is free, and a helper's time would not be seen.
            cursor.execute("SET max_parallel_workers_per_gather = 0")
            cursor.execute("SELECT pg_backend_pid()")
            self.backend = Path(f"/proc/{cursor.fetchone()[0]}/schedstat")

    def time(self, work: Callable[[], object], runs: int = 1, *, undo: bool = False) -> Timing:
        """With `undo`, what each run writes is rolled back."""
        made = []
        for _ in range(runs):
            with undone() if undo else nullcontext():
                made.append(self._run(work))
        clock, cpu, queries = np.array(made).T
        return Timing(1000 * np.percentile(clock, 95), 1000 * np.median(cpu), int(queries[-1]))

    def _run(self, work: Callable[[], object]) -> Run:
        queries = []

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append("SAVEPOINT" not in sql[:25])
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            cpu, clock = self._cpu(), time.perf_counter()
            work()
            return Run(time.perf_counter() - clock, self._cpu() - cpu, sum(queries))

    def _cpu(self) -> float:
        return time.process_time() + int(self.backend.read_text().split()[0]) / 1e9


@contextmanager
def at_most(seconds: int) -> Iterator[None]:
    """Raises TooSlow in the work that takes longer."""

    def stop(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
