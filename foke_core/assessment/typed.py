"""Finding which of an author's answers a typed entry matches. The first match counts."""

import re
import unicodedata

from foke_core.assessment.algebra import equivalent
from foke_core.content.formula import BadFormula, parse_algebra
from foke_core.content.numbers import BadNumber, read_number, split_quantity
from foke_core.content.question import ANYTHING, Answer, Part
from foke_core.content.translation import gettext as _

_SLACK = 1e-14  # floats cannot hold 0.1, so the ends of a range give way this much
_QUOTES = str.maketrans("‘’“”", "''\"\"")  # phones curl them unasked


def match_typed(part: Part, entry: str) -> Answer | None:
    """Raises BadNumber or BadFormula for an entry that cannot be read."""
    if part.kind == "number":
        return _match_number(part, entry)
    if part.kind == "algebra":
        return _match_algebra(part, entry)
    return next((a for a in part.answers if _fits(entry, a.text, part.case_sensitive)), None)


def within(answer: Answer, value: float) -> bool:
    if answer.text == ANYTHING:
        return True
    centre, tolerance = read_number(answer.text), abs(answer.tolerance)
    if answer.tolerance_kind == "geometric":
        factor = 1 + tolerance + _SLACK
        low, high = sorted([centre / factor, centre * factor])
        return low <= value <= high
    if answer.tolerance_kind == "relative":
        tolerance *= abs(centre)
    return abs(value - centre) <= tolerance + _SLACK * max(tolerance, abs(centre), _SLACK)


def _match_algebra(part: Part, entry: str) -> Answer | None:
    given = parse_algebra(entry)
    keys = [[] if a.text == ANYTHING else parse_algebra(a.text) for a in part.answers]
    known = {name for key in keys for side in key for name in side.variables}
    for name in sorted({name for side in given for name in side.variables} - known):
        if name.swapcase() in known:
            said = _("write {right}, not {wrong}")
            raise BadFormula(said.format(right=name.swapcase(), wrong=name))
    pairs = zip(part.answers, keys, strict=True)
    return next((answer for answer, key in pairs if not key or equivalent(given, key)), None)


def _match_number(part: Part, entry: str) -> Answer | None:
    units = part.units
    if not units:
        value = read_number(entry)
        return next((answer for answer in part.answers if within(answer, value)), None)
    before, value, after = split_quantity(entry)
    unit = before + after
    multiplier = {"".join(n.split()): m for n, m in units.multipliers.items()}.get(unit)
    if unit and not multiplier and (re.match(r"[-+*/^0-9]", after) or (before and after)):
        raise BadNumber(_("“{entry}” is not a number with a unit.").format(entry=entry[:40]))
    for answer in part.answers:
        if multiplier and within(answer, value / multiplier):
            return answer
        if within(answer, value):  # the right number, with a wrong unit or none
            whole = {"no": 0, "of-credit": answer.credit, "of-question": 1}[units.marked]
            credit = max(answer.credit - units.penalty * whole, 0)
            said = _("The unit is missing or wrong.")
            note = f"<p>{said}</p>" if credit < answer.credit else ""
            return answer.model_copy(update={"credit": credit, "feedback": answer.feedback + note})
    return None


def _fits(entry: str, pattern: str, case_sensitive: bool) -> bool:
    """Match stars by searching left to right, since a regular expression could take for ever."""
    entry, pattern = (
        unicodedata.normalize("NFC", text if case_sensitive else text.lower()).translate(_QUOTES)
        for text in (entry, pattern)
    )
    first, *rest = (piece.replace("\\*", "*") for piece in re.split(r"(?<!\\)\*+", pattern))
    if not rest or not entry.startswith(first):
        return entry == first
    position = len(first)
    for piece in rest[:-1]:
        if (position := entry.find(piece, position)) < 0:
            return False
        position += len(piece)
    return entry[position:].endswith(rest[-1])
