"""Reports of results, which may come late, twice or in any order."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction
from rest_framework.exceptions import ValidationError

from foke_core.formats.reports.cells import share
from foke_lti.api.items import PREFIX, item_id, items_of
from foke_lti.api.models import Received
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Question
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.learning.evidence import Outcome, Result, record
from foke_lti.learning.models import Evidence


@dataclass(frozen=True)
class Report:
    id: str
    student: str
    item: str
    score: float | None
    out_of: float
    answered_at: datetime
    updated_at: datetime
    hidden: bool
    answer: str

    @property
    def rank(self) -> str:
        """Of two reports the greater stands. At one time, the one that shows less, then by lot."""
        said = self.item, self.score, self.out_of, self.answered_at.timestamp(), self.answer
        when = self.updated_at.astimezone(UTC).isoformat(timespec="microseconds")
        return f"{when} {self.score is None:d}{self.hidden:d} {digest(repr(said))}"


@transaction.atomic
def receive(course: Course, reports: list[Report]) -> Counter[Outcome]:
    """All of them, or none and a ValidationError that says which are wrong."""
    take_turn(course)
    results = _resolved(course, reports)
    earlier = Received.objects.filter(
        member__in={result.member_id for result in results},
        key__in={result.key for result in results},
    )
    ranks = {
        (member, key): rank for member, key, rank in earlier.values_list("member", "key", "rank")
    }
    newest = {}
    for report, result in zip(reports, results, strict=True):
        identity = result.member_id, result.key
        if report.rank > ranks.get(identity, ""):
            ranks[identity], newest[identity] = report.rank, result
    Received.objects.bulk_create(
        [Received(member_id=member, key=key, rank=ranks[member, key]) for member, key in newest],
        update_conflicts=True,
        unique_fields=["member", "key"],
        update_fields=["rank"],
    )
    outcome = record(Evidence.Source.API, newest.values())
    outcome["unchanged"] += len(reports) - len(newest)
    return outcome


def _resolved(course: Course, reports: list[Report]) -> list[Result]:
    students, by_email = {}, defaultdict(list)
    for id, user_id, email in course.students().values_list("id", "user_id", "email"):
        students[user_id] = [id]
        by_email[email.casefold()].append(id)
    # An item that the sender described goes before a bank's question with the same id.
    items = {item_id(row): row for row in items_of(course).order_by("is_activity")}
    results, errors = [], defaultdict[int, dict[str, list[str]]](dict)
    for index, report in enumerate(reports):
        found = students.get(report.student) or by_email.get(report.student.casefold(), [])
        if len(found) != 1:
            count = "More than one" if found else "No"
            errors[index]["student"] = [f"{count} student of this course has this id or address."]
        if report.item not in items:
            errors[index]["item"] = ["The course has no such item. Describe it with PUT first."]
        if index not in errors:
            results.append(_result(report, found[0], items[report.item]))
    if errors:
        raise ValidationError({"results": {str(index): each for index, each in errors.items()}})
    return results


def _result(report: Report, member_id: int, question: Question) -> Result:
    link = getattr(question, "activity", None)
    return Result(
        member_id=member_id,
        question=question,
        key=PREFIX + report.id,
        score=None if report.score is None else share(report.score, report.out_of),
        answered_at=report.answered_at,
        # A bank's question may be private, and its name with it.
        activity=question.name if link else "",
        given=report.answer,
        hidden=report.hidden,
        origin_id=link.id if link else None,
    )
