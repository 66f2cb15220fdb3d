"""The shapes of what is sent to FOKE, and of its replies. Their help texts are the schema's."""

import math
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from rest_framework import serializers

from foke_lti.api.items import item_id
from foke_lti.courses.models import Question
from foke_lti.lms.native import LONGEST_ANSWER

MOST_RESULTS = 1000
EARLIEST, CLOCK_LEEWAY = datetime(1970, 1, 1, tzinfo=UTC), timedelta(minutes=5)


class Moment(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if (written := parse_datetime(value)) and timezone.is_naive(written):
            raise serializers.ValidationError("Give its time zone, as in 2026-03-01T09:30:00Z.")
        if not EARLIEST <= moment <= timezone.now() + CLOCK_LEEWAY:
            raise serializers.ValidationError("It must lie between 1970 and now.")
        return moment


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not math.isfinite(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


class Strict(serializers.Serializer):
    """A misspelt "hidden" must not show a grade."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := data.keys() - self.fields.keys()):
            names = sorted(name.encode(errors="replace").decode() for name in unknown)
            raise serializers.ValidationError(dict.fromkeys(names, ["No such field."]))
        return super().to_internal_value(data)


class CourseSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    lms = serializers.CharField(source="context.registration.name")
    lti_id = serializers.CharField(source="context.lti_id", help_text="Its LTI context id.")


class StudentSerializer(serializers.Serializer):
    id = serializers.CharField(source="user_id", help_text="Their LTI user id.")
    name = serializers.CharField()
    email = serializers.CharField()


class ItemSerializer(serializers.Serializer):
    id = serializers.SerializerMethodField()
    question = serializers.IntegerField(source="pk", help_text="Its id in questions and evidence.")
    name = serializers.CharField()
    is_activity = serializers.BooleanField()

    def get_id(self, question: Question) -> str:
        return item_id(question)


class NewItemSerializer(Strict):
    name = serializers.CharField(max_length=300)
    text = serializers.CharField(
        max_length=20_000,
        default="",
        allow_blank=True,
        help_text="Its wording or description, as plain text. FOKE tags it from this.",
    )
    url = serializers.RegexField(
        r"^https?://[^\s/]+\S*$",
        max_length=2000,
        default="",
        allow_blank=True,
        help_text="Where students open it. Their paths may then link to it.",
    )
    suggest = serializers.BooleanField(
        default=False, help_text="Link to it also for students who have no result in it."
    )


class ResultSerializer(Strict):
    id = serializers.CharField(
        max_length=200, help_text="Names this result among the student's, in every report of it."
    )
    student = serializers.CharField(max_length=320, help_text="An LTI user id or email address.")
    item = serializers.CharField(max_length=300, help_text="The id of one of the course's items.")
    score = Number(min_value=0, allow_null=True, help_text="Null withdraws the result.")
    out_of = Number(min_value=1e-9, default=1)
    answered_at = Moment()
    updated_at = Moment(
        required=False,
        help_text="When it was last changed. The latest report wins. By default, answered_at.",
    )
    hidden = serializers.BooleanField(default=False, help_text="The student may not know it yet.")
    answer = serializers.CharField(max_length=LONGEST_ANSWER, default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if (attrs["score"] or 0) > attrs["out_of"]:
            raise serializers.ValidationError({"score": "It is more than out_of."})
        return {"updated_at": attrs["answered_at"], **attrs}


class BatchSerializer(Strict):
    results = ResultSerializer(many=True, max_length=MOST_RESULTS)  # type: ignore[call-arg]


class OutcomeSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    revised = serializers.IntegerField()
    withdrawn = serializers.IntegerField()
    unchanged = serializers.IntegerField(help_text="Repeats, and reports older than the latest.")
