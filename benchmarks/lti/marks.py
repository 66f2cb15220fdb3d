"""What teachers do during the run, and the tally of the LMS's gradebook against it afterwards."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from foke_lti.lms import outbox
from foke_lti.lms.models import Column, Delivery
from foke_lti.sandbox import api, models

POINTS = 100


@dataclass
class Mark:
    """One student's place in one column."""

    column: Column
    student: models.Enrolment
    handed_in: datetime = field(default_factory=timezone.now)
    points: int = 0
    comments: list[str] = field(default_factory=list)
    edit: float | None = None
    # FOKE may have read the mark just before the edit, which no tool can guard against.
    edit_raced: bool = False

    @property
    def key(self) -> tuple[int, str]:
        return self.column.pk, self.student.person.lti_id

    def release(self, dice: random.Random) -> None:
        """A first mark or a regrade. Every third regrade changes only the comment."""
        if not self.comments or dice.random() > 1 / 3:
            self.points = dice.randrange(POINTS + 1)
        self.comments.append(f"Feedback {len(self.comments) + 1} for {self.key}.")
        outbox.post(
            self.column,
            self.student.person.lti_id,
            score=self.points / POINTS,
            comment=self.comments[-1],
            submitted_at=self.handed_in,
        )

    def edit_in_lms(self, dice: random.Random) -> None:
        """To a half point, which FOKE never sends."""
        if column := self.student.course.columns.filter(resource_id=self.column.key).first():
            self.edit = dice.randrange(POINTS) + 0.5
            api.edit_grade(column, self.student, self.edit)
            self.edit_raced = Delivery.objects.filter(
                column=self.column,
                user_id=self.student.person.lti_id,
                state=Delivery.State.WAITING,
                due_at__lte=timezone.now(),
            ).exists()


def between_tries(marks: dict[tuple[int, str], Mark]) -> list[Mark]:
    """Those that wait after a fault, when FOKE may not know whether its post arrived."""
    rows = Delivery.objects.filter(
        state=Delivery.State.WAITING, due_at__gt=timezone.now() + timedelta(seconds=1)
    )
    return [marks[key] for key in rows.values_list("column", "user_id") if key in marks]


def tally(marks: list[Mark], sites: list[models.Site]) -> dict[str, int]:
    """Read from the sandbox's own tables, not through FOKE."""
    grades = {
        (grade.column.course_id, grade.column.resource_id, grade.person_id): grade
        for grade in models.Grade.objects.filter(column__course__site__in=sites).select_related(
            "column"
        )
    }
    counts: Counter[str] = Counter()
    for mark in marks:
        grade = grades.get((mark.student.course_id, mark.column.key, mark.student.person_id))
        grade = grade or models.Grade()
        shown = None if grade.score is None else round(grade.score, 2)
        counts["duplicate_comments"] += len(grade.comments) - len(set(grade.comments))
        counts["extra_attempts"] += max(grade.attempts - 1, 0)
        lost = shown != mark.points or grade.comments[-1:] != mark.comments[-1:]
        counts["lost_grades"] += mark.edit is None and lost
        judged = mark.edit is not None and not mark.edit_raced
        counts["overwritten_edits"] += judged and shown != mark.edit
        counts["edits"] += judged
        counts["edits_in_a_race"] += mark.edit_raced
        counts["regrades"] += len(mark.comments) - 1
    columns = models.Column.objects.filter(course__site__in=sites)
    named = columns.values_list("course", "resource_id")
    return {"grades": len(marks), **counts, "duplicate_columns": len(named) - len(set(named))}
