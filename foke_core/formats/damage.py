from collections.abc import Iterator
from contextlib import contextmanager

from foke_core.content.errors import BadFile


@contextmanager
def naming_damage(kind: str) -> Iterator[None]:
    """Around a library that reads a binary format, which may raise anything for a damaged file."""
    try:
        yield
    except BadFile:
        raise
    except Exception as error:
        raise BadFile(f"The {kind} is damaged or cut short. Save or export it again.") from error
