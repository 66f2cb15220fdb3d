"""What people were told, against what FOKE and the LMS hold afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Count, F

from benchmarks.faults.people import Ledger
from benchmarks.faults.school import POINTS
from foke_lti.courses.models import Member
from foke_lti.homework.models import Submission
from foke_lti.learning.models import Completion, Evidence, Link, Mastery, Traced
from foke_lti.learning.tracing import update_mastery
from foke_lti.sandbox.models import Column, Grade
from foke_lti.tutor.models import Exchange

PRACTICE = Evidence.objects.filter(source=Evidence.Source.PRACTICE)


def faults_in(ledger: Ledger) -> dict[str, int]:
    """Every count should be 0."""
    lost, extra = {}, {}
    kinds: list[tuple[str, Iterable[Any], Iterable[Any]]] = [
        ("answers", ledger.answers, PRACTICE.values_list("member", "id", "given")),
        (
            "submissions",
            ledger.submissions,
            Submission.objects.values_list("member", "homework", "text"),
        ),
        (
            "questions",
            ledger.questions,
            Exchange.objects.values_list("conversation__member", "question"),
        ),
    ]
    for name, confirmed, stored in kinds:
        told, kept = Counter(confirmed), Counter(stored)
        lost[f"lost_{name}"] = (told - kept).total()
        extra[f"{name}_counted_twice"] = (kept - told).total()
    return {
        **lost,
        "lost_grades": sum(not arrived for arrived in _grades(ledger)),
        **extra,
        "grades_counted_twice": _repeated_grades(),
        "never_followed_up": Submission.objects.filter(feedback__isnull=True).count()
        + Exchange.objects.filter(finding__isnull=True).count(),
        "mastery_differences": _mastery_differences(),
    }


def _grades(ledger: Ledger) -> Iterator[bool]:
    """Whether each last mark is in the evidence and the LMS, and each path's score in the LMS."""
    in_lms = {
        (grade.column.resource_id, grade.person.lti_id): grade
        for grade in Grade.objects.select_related("column", "person")
    }

    def shows(member: Member, link: Link, points: float, comment: str) -> bool:
        grade = in_lms.get((link.key, member.user_id))
        if not grade or grade.score is None:
            return False
        return abs(grade.score - points) < 0.01 and comment in "".join(grade.comments[-1:])

    for (member_id, homework), (points, comment) in ledger.grades.items():
        member, link = Member.objects.get(id=member_id), Link.objects.get(id=homework)
        counted = member.evidence.filter(question=link.homework.activity, superseded=False)
        scores = [round(POINTS * score) for score in counted.values_list("score", flat=True)]
        yield points in scores and shows(member, link, points, comment)
    for done in Completion.objects.filter(link__kind=Link.Kind.PATH):
        yield shows(done.member, done.link, POINTS * done.share, "")


def _repeated_grades() -> int:
    """Canvas keeps every comment and counts attempts, so a mark that is sent twice shows there."""
    marks = Evidence.objects.filter(source=Evidence.Source.HOMEWORK, superseded=False)
    repeats = [
        *marks.values("member", "question").annotate(n=Count("id")).values_list("n", flat=True),
        *Column.objects.values("course", "resource_id")
        .annotate(n=Count("id"))
        .values_list("n", flat=True),
        *Grade.objects.filter(attempts__gt=1).values_list("attempts", flat=True),
    ]
    for comments in Grade.objects.values_list("comments", flat=True):
        repeats += Counter(comments).values()
    return sum(count - 1 for count in repeats)


@transaction.atomic
def _mastery_differences() -> int:
    """Pairs of a student and a concept where a replay of the evidence gives something else."""

    def stored() -> dict[tuple[int, int], np.ndarray]:
        return {
            (row.member_id, row.concept_id): np.hstack(
                [row.state.memory, row.previous, row.answers]
            )
            for row in Mastery.objects.all()
        }

    before = stored()
    Traced.objects.all().delete()
    Mastery.objects.all().delete()
    for member in Member.objects.all():
        update_mastery(member)
    rebuilt = stored()
    transaction.set_rollback(True)
    both = before.keys() & rebuilt.keys()
    differing = sum(not np.allclose(before[key], rebuilt[key], 0, 1e-9) for key in both)
    return len(before.keys() ^ rebuilt.keys()) + differing


@transaction.atomic
def with_planted_faults(ledger: Ledger) -> dict[str, int]:
    """The counts after one row of each kind is spoilt and one repeated. None should be 0."""
    plants: list[tuple[Any, dict[str, Any], dict[str, Any]]] = [
        (PRACTICE, {"given": "?"}, {"key": "again"}),
        (Submission.objects, {"text": "?", "feedback": None}, {"current": False, "mark": None}),
        (Exchange.objects, {"question": "?"}, {"prompt": None}),
    ]
    for rows, spoilt, repeated in plants:
        first, last = rows.earliest("id"), rows.latest("id")
        rows.filter(id=first.id).update(**spoilt)
        for name, value in {"id": None, **repeated}.items():
            setattr(last, name, value)
        last.save()
    grade = Grade.objects.exclude(comments=[]).earliest("id")
    grade.score, grade.comments = None, grade.comments * 2
    grade.save()
    Mastery.objects.filter(id=Mastery.objects.earliest("id").id).update(against=F("against") + 1e-6)
    found = faults_in(ledger)
    transaction.set_rollback(True)
    return found
