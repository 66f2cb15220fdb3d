"""The shapes of what is read from FOKE. Their help texts are the schema's."""

from typing import get_args

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
    Serializer,
)

from foke_core.content.question import QuestionType
from foke_core.planning.values import Kind
from foke_core.tracing.mastery import Level
from foke_lti.api.base import Id, PageQuery
from foke_lti.learning import models

_STUDENT = "The student's LTI user id."


class StudentQuery(PageQuery):
    student = CharField(required=False, max_length=255, help_text="Only for this LTI user id.")


class MasteryQuery(StudentQuery):
    concept = Id("Only on this concept.")


class EvidenceQuery(StudentQuery):
    question = Id("Only on this question.")


class FeedbackQuery(StudentQuery):
    homework = Id("Only on this homework.")


class Prerequisite(Serializer):
    concept = IntegerField(source="before_id")
    confidence = FloatField(help_text="From 0 to 1.")
    by_teacher = BooleanField()


class Concept(Serializer):
    id = IntegerField()
    name = CharField()
    definition = CharField(help_text="Empty unless the token may read its lesson.")
    lesson = CharField(allow_null=True, help_text="The title of the lesson that teaches it.")
    parent = IntegerField(  # type: ignore[assignment]
        allow_null=True, help_text="Null for a root, or if the token may not read its parent."
    )
    position = IntegerField(help_text="Its place in teaching order.")
    prerequisites = Prerequisite(many=True)
    related = ListField(child=IntegerField(), help_text="Concepts on a like subject.")


class Key(Serializer):
    solution = CharField(help_text="The right answer. For an essay, the notes for its marker.")
    explanation = CharField()
    hints = ListField(child=CharField())


class Question(Serializer):
    id = IntegerField()
    type = ChoiceField(get_args(QuestionType))
    text = CharField(help_text="As plain text.")
    choices = ListField(child=CharField(), help_text="All that can be picked, sorted.")
    concepts = ListField(child=IntegerField())
    confirmed = BooleanField(help_text="A teacher chose its concepts.")
    is_open = BooleanField(help_text="To students.")
    name = CharField(required=False, help_text="Only with the scope “closed”.")
    item = CharField(required=False, help_text="Its id in results. Only with the scope “closed”.")
    key = Key(required=False, help_text="Only with the scope “keys”.")


class Evidence(Serializer):
    id = IntegerField()
    student = CharField(help_text=_STUDENT)
    key = CharField(help_text="Names the result among the student's. A regrade keeps it.")
    question = IntegerField(help_text="The id of a question, or of a whole activity.")
    concepts = ListField(child=IntegerField())
    source = ChoiceField(models.Evidence.Source.values)  # type: ignore[assignment]
    activity = CharField(help_text="Where it was earned.")
    score = FloatField(
        allow_null=True,
        help_text="From 0 to 1. Null on a private question without the scope “closed”.",
    )
    hints = IntegerField(help_text="How many were seen before the answer.")
    answered_at = DateTimeField()
    recorded_at = DateTimeField()
    hidden = BooleanField(help_text="From the student. Never true without the scope “hidden”.")
    answer = CharField(required=False, help_text="What they gave. Only with the scope “keys”.")


class Mastery(Serializer):
    student = CharField(help_text=_STUDENT)
    concept = IntegerField()
    value = FloatField(help_text="The chance of answering a typical question right, now.")
    low = FloatField(help_text="The lower end of an 80% range.")
    high = FloatField(help_text="Its upper end.")
    level = ChoiceField([level.value for level in Level])
    answers = IntegerField(help_text="How many it rests on.")
    last_at = DateTimeField(help_text="When the latest was given.")


class Step(Serializer):
    kind = ChoiceField(get_args(Kind))
    subject = IntegerField(help_text="The concept to read or practise, or else the work's id.")
    title = CharField()
    reason = CharField(help_text="As the student reads it.")
    also = ListField(child=CharField(), help_text="The other reasons that counted.")
    url = CharField(help_text="Of an activity outside FOKE. Otherwise empty.")


class Path(Serializer):
    student = CharField(help_text=_STUDENT)
    pending = BooleanField(help_text="A new path is being planned. Ask again in a few seconds.")
    planned_at = DateTimeField(allow_null=True, help_text="Null until the student has begun.")
    done = FloatField(allow_null=True, help_text="The share of the open practice that is done.")
    steps = Step(many=True, help_text="The next step, and then its alternatives.")


class Mark(Serializer):
    score = FloatField(help_text="The share of the points, from 0 to 1.")
    scores = DictField(child=FloatField(), help_text="Points by criterion.")
    out_of = DictField(child=FloatField())
    comment = CharField(help_text="The teacher's.")
    released_at = DateTimeField(allow_null=True, help_text="Null only with the scope “unreleased”.")


class Note(Serializer):
    kind = CharField(help_text="“strength” or “improve”.")
    text = CharField()
    quote = CharField(help_text="The words of the submission that it is about.")
    line = IntegerField(allow_null=True, help_text="In code.")


class Criterion(Serializer):
    criterion = CharField()
    notes = Note(many=True)
    by_llm = BooleanField()


class Submission(Serializer):
    id = IntegerField()
    student = CharField(help_text=_STUDENT)
    homework = IntegerField()
    title = CharField(help_text="The homework's.")
    submitted_at = DateTimeField()
    current = BooleanField(help_text="It is the last that the student handed in.")
    mark = Mark(allow_null=True)
    feedback = Criterion(many=True)
