"""Rows for any model, of the values that a copy between databases is likeliest to spoil."""

import uuid
from datetime import UTC, date, datetime, timedelta

from django.apps import apps
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction

TEXTS = ["\\N", "\\.", "a\tb\r\nc\\n\b\f\v\x01\\", "é中🙂\u2028'\"%s", " ", ""]
VALUES = {
    "BinaryField": [bytes(range(256)), b"", b"\\x00"],
    "BooleanField": [True, False],
    "CharField": TEXTS,
    "DateField": [date(1, 1, 1), date(2024, 2, 29)],
    "DateTimeField": [
        datetime(2024, 3, 31, 1, 30, 0, microsecond, UTC) for microsecond in (120000, 0, 999999, 1)
    ],
    "DurationField": [
        timedelta(days=400, microseconds=1),
        timedelta(seconds=-0.5),
        timedelta(hours=-30),
        timedelta(0),
    ],
    "FloatField": [0.1 + 0.2, 5e-324, -1.7976931348623157e308, float("inf"), 1.0],
    "JSONField": [{"é\t": TEXTS, "b": [None, True, 2**70, 1e-7]}, "text", [], 0],
    "TextField": TEXTS,
}


def add_awkward_rows(count=6):
    """Every model gains rows: `count`, but for those that its constraints refuse."""
    made = {}

    def rows_of(model):
        if model not in made:
            made[model] = []
            for number in range(count):
                values = {
                    field.name: value_of(field, number)
                    for field in model._meta.concrete_fields
                    if field is not model._meta.auto_field
                }
                try:
                    with transaction.atomic():
                        made[model] += model._base_manager.bulk_create([model(**values)])
                except IntegrityError:
                    continue
        return made[model]

    def value_of(field, number):
        kind = field.get_internal_type()
        if field.null and number == count - 1:
            return None
        if field.is_relation:
            # Making rows for an optional reference could go round in a circle.
            choices = (made.get if field.null else rows_of)(field.related_model) or [None]
        elif kind == "UUIDField":
            choices = [uuid.uuid4()]
        elif kind == "FileField":
            choices = [ContentFile(data, "naïve name") for data in VALUES["BinaryField"]]
        elif kind.endswith("IntegerField"):
            choices = [2**63 - 1 - number if "Big" in kind else number]
        else:
            choices = VALUES[kind]
        value = choices[number % len(choices)]
        return value[: field.max_length] if kind == "CharField" else value

    for model in apps.get_models(include_auto_created=True):
        rows_of(model)
