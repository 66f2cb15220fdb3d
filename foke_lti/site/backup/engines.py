"""What a backup needs of a database."""

from contextlib import AbstractContextManager
from typing import IO, Protocol

from django.db import connection

from foke_lti.site.backup import postgresql, sqlite
from foke_lti.site.backup.schema import Table


class Engine(Protocol):
    def snapshot(self) -> AbstractContextManager[None]:
        """Every query inside sees one moment's rows, and no writer waits for it."""

    def dump(self, table: Table, lines: IO[bytes]) -> int: ...

    def last_id(self, table: Table) -> int: ...

    def loading(self, tables: list[Table]) -> AbstractContextManager[None]:
        """What is loaded inside is kept whole or not at all, and nobody else writes meanwhile."""

    def load(self, table: Table, lines: IO[bytes]) -> int: ...

    def set_last_id(self, table: Table, value: int) -> None: ...


def engine() -> Engine:
    engines: dict[str, Engine] = {"postgresql": postgresql, "sqlite": sqlite}
    return engines[connection.vendor]
