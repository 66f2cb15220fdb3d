"""The generated institutions in a PostgreSQL server, and parts that each run on a fresh copy."""

import uuid
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing import get_context
from pkgutil import resolve_name
from typing import Any

import psycopg2

from benchmarks.service.sizes import SIZES
from benchmarks.site import site_on
from tests.support import services


class Server:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")

    def generate(self, size: str) -> None:
        """Unless an earlier run has left it there."""
        if not self._sql("SELECT FROM pg_database WHERE datname = %s", f"foke_{size}"):
            with self._scratch("template0") as name:
                _in_a_process(f"{self.url}/{name}", "institution:generate", SIZES[size])
                self._sql(f"ALTER DATABASE {name} RENAME TO foke_{size}")

    def run(self, size: str, function: str, *arguments: Any, **options: Any) -> Any:
        """Calls this package's `module:function` on a copy of that institution."""
        self.generate(size)
        with self._scratch(f"foke_{size}") as name:
            return _in_a_process(f"{self.url}/{name}", function, *arguments, **options)

    @contextmanager
    def _scratch(self, template: str) -> Iterator[str]:
        name = f"foke_{uuid.uuid4().hex[:8]}"
        self._sql(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        try:
            yield name
        finally:
            self._sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")

    def _sql(self, statement: str, *values: str) -> bool:
        """Whether it found any row."""
        with closing(psycopg2.connect(f"{self.url}/postgres")) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(statement, values)
            return cursor.rowcount > 0


def _in_a_process(url: str, function: str, *arguments: Any, **options: Any) -> Any:
    """Django keeps to one database, and what a process has cached must not outlive it."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_call, url, function, arguments, options).result()


def _call(url: str, function: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    with (
        services.redis(services.free_port()) as redis,
        site_on(url, port=services.free_port(), redis_url=redis),
    ):
        return resolve_name(f"{__package__}.{function}")(*arguments, **options)
