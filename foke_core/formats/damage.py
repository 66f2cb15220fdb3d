from collections.abc import Iterator
from contextlib import contextmanager

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _


@contextmanager
def naming_damage() -> Iterator[None]:
    """Around a library that reads a binary format, which may raise anything for a damaged file."""
    try:
        yield
    except BadFile:
        raise
    except Exception as error:
        raise BadFile(_("The file is damaged or cut short. Save or export it again.")) from error
