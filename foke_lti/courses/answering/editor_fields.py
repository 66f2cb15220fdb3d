"""The editor's fields for numbers, units and the variables of calculated questions."""

import math
import random
import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from foke_core.content.formula import VARIABLE
from foke_core.content.numbers import BadNumber, read_number, write_number

DRAWN = 20  # values drawn from a range, unless another variable lists some
_RANGE = re.compile(r"(\S+)\s+to\s+(\S+)(?:\s+by\s+(\S+))?")


def number_from(text: str) -> float:
    try:
        return read_number(text)
    except BadNumber as error:
        raise forms.ValidationError(str(error)) from None


class AmountField(forms.CharField):
    """A number from zero up, with a decimal point or comma."""

    def clean(self, value: Any) -> float:
        amount = number_from(super().clean(value) or "0")
        if amount < 0:
            raise forms.ValidationError(_("This cannot be below zero."))
        return amount


class UnitsField(forms.CharField):
    """Lines such as "cm = 100"."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(f"{name} = {write_number(size)}" for name, size in value.items())

    def clean(self, value: Any) -> dict[str, float]:
        return {name: number_from(size or "1") for name, size in _lines(super().clean(value))}


class VariablesField(forms.CharField):
    """Lines such as "a = 2; 3; 5" or "b = 1 to 9 by 0.5"."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        lines = (f"{name} = {'; '.join(map(write_number, row))}" for name, row in value.items())
        return "\n".join(lines)

    def clean(self, value: Any) -> dict[str, list[float]]:
        lines = {name.strip("{}"): text for name, text in _lines(super().clean(value))}
        for name, text in lines.items():
            if not text or not re.fullmatch(VARIABLE, f"{{{name}}}"):
                raise forms.ValidationError(
                    _("Write the line for “{name}” like a = 1 to 9.").format(name=name[:40])
                )
        listed = {
            name: [number_from(item) for item in re.split(r";|,\s", text) if item.strip()]
            for name, text in lines.items()
            if not _RANGE.fullmatch(text)
        }
        count = min(map(len, listed.values()), default=DRAWN)
        return {
            n: listed[n] if n in listed else _drawn(n, text, count) for n, text in lines.items()
        }


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for line in filter(str.strip, text.splitlines()):
        name, value = line.partition("=")[::2]
        yield name.strip(), value.strip()


def _drawn(name: str, text: str, count: int) -> list[float]:
    low, high, step = map(number_from, [*re.split(r"\s+(?:to|by)\s+", text), "1"][:3])
    if step <= 0 or not 0 <= (high - low) / step < 1e12:
        raise forms.ValidationError(
            _("{name} must go up from its first value, by a step above 0.").format(name=name)
        )
    steps, chance = math.floor((high - low) / step + 1e-9), random.Random(f"{name} {text}")
    return [
        float(f"{round(low + step * chance.randint(0, steps), 12):.14g}") for _draw in range(count)
    ]
