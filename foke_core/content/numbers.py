"""Numbers as students and authors write them."""

import math
import re

from foke_core.content.translation import gettext as _

_POWER_OF_TEN = re.compile(r"[x*×·]10(?:\^|\*\*)\(?([-+]?\d+)\)?")
_NUMBER = re.compile(r"[-+]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(\.[0-9]*)?")
_POINTED_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:\.[0-9]{3}|,[0-9]+)")


class BadNumber(ValueError):
    """The message says what is wrong, to whoever typed it."""


def split_quantity(text: str) -> tuple[str, float, str]:
    """The number in a text, with what comes before and after it."""
    if re.search(r"[0-9]\s+[0-9]{1,2}(?![0-9])", text):
        raise BadNumber(_("“{text}” is more than one number.").format(text=text))
    tight = _POWER_OF_TEN.sub(r"e\1", "".join(text.replace("−", "-").split()))
    found = _NUMBER.search(tight)
    if not found:
        raise _not_a_number(text)
    digits = found[0]
    if grouped := _THOUSANDS.fullmatch(digits):
        if digits.count(",") == 1 and not grouped[1]:
            whole, part = digits.replace(",", ""), digits.replace(",", ".")
            raise BadNumber(
                _("“{digits}” can be read in two ways. Write {whole} or {part}.").format(
                    digits=digits, whole=whole, part=part
                )
            )
        digits = digits.replace(",", "")
    elif _POINTED_THOUSANDS.fullmatch(digits):
        digits = digits.replace(".", "")
    try:
        value = float(digits.replace(",", "."))
    except ValueError:
        raise _not_a_number(text) from None
    if not math.isfinite(value):
        raise BadNumber(_("“{text}” is too large.").format(text=text))
    return tight[: found.start()], value, tight[found.end() :]


def read_number(text: str) -> float:
    before, value, after = split_quantity(text)
    if before or after:
        raise _not_a_number(text)
    return value


def with_points(text: str) -> str:
    """Decimal commas as points. One that may also mark thousands stays."""
    return re.sub(
        r"(?<![0-9.])[0-9]+,[0-9]+",
        lambda found: found[0] if _THOUSANDS.fullmatch(found[0]) else found[0].replace(",", "."),
        text,
    )


def write_number(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value + 0.0).removesuffix(".0")


def _not_a_number(text: str) -> BadNumber:
    return BadNumber(
        _("“{text}” is not a number. Write it like 12, -0.75 or 3e8.").format(text=text[:40])
    )
