"""Patterns of wording, such as "Summary" or "is called", in English, Spanish and Chinese."""

import re

from foke_core.language.current import CHINESE, language
from foke_core.language.scripts import folded, spellings_of

NEVER = "(?!)"
_CLASS_OR_LETTER = re.compile(r"\\[\[\]]|\[(?:\\.|[^\]])+\]|[^\x00-\x7f]")


class Cue:
    """Call it for a pattern that matches the English, and the course's language beside it.

    Write Spanish with accents and Chinese in simplified characters. The other spellings match too.
    """

    def __init__(self, english: str, flags: int = re.IGNORECASE, **others: str) -> None:
        self._english, self._flags, self._others = english, flags, others
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __call__(self) -> re.Pattern[str]:
        code = language()
        if code not in self._compiled:
            own = [_in_any_spelling(self._others[code], code)] if code in self._others else []
            self._compiled[code] = re.compile("|".join([*own, self._english]), self._flags)
        return self._compiled[code]


def _in_any_spelling(pattern: str, code: str) -> str:
    versions = spellings_of(pattern) if code == CHINESE else [pattern, folded(pattern)]

    def either(found: re.Match[str]) -> str:
        if found[0].startswith(("\\", "[")):
            return found[0]
        return f"[{''.join(sorted({version[found.start()] for version in versions}))}]"

    return _CLASS_OR_LETTER.sub(either, pattern)
