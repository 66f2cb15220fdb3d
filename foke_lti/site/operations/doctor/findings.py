from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """Only "FAIL" sets the exit status. "warn" is for what needs a look, while FOKE works."""

    level: Literal["ok", "warn", "FAIL"]
    text: str
    mend: str = ""


Findings = Iterator[Finding]


def cause(error: BaseException) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return first_line[:300].rstrip(".") or type(error).__name__
