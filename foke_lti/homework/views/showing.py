"""What teachers' and students' pages show alike."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from foke_core.assessment.values import PASS, CodeTest, Result, Run
from foke_lti.courses.access import member_page, members_of
from foke_lti.courses.models import Role, Visit
from foke_lti.homework.assignments import shown_to
from foke_lti.homework.models import Attachment, Homework


@dataclass(frozen=True)
class TestRow:
    test: CodeTest
    result: Result

    @property
    def passed(self) -> bool:
        return self.result.outcome == PASS


def test_rows(homework: Homework, stored: Any, *, hidden: bool) -> list[TestRow]:
    """The visible tests with their results, and with `hidden` the others after them."""
    results = Run.model_validate(stored).results if stored else []
    rows = [
        TestRow(test, result)
        for side in ([False, True] if hidden else [False])
        for test, result in zip(
            (test for test in homework.assignment.tests if test.hidden == side),
            (result for result in results if result.hidden == side),
            strict=False,
        )
    ]
    return sorted(rows, key=lambda row: row.passed)


@member_page
@require_POST
def attachment(request: HttpRequest, visit: Visit, attachment_id: int) -> HttpResponse:
    rows = Attachment.objects.filter(submission__member__course=visit.course)
    if visit.role == Role.TEACHER:
        rows = rows.filter(submission__handed_in=True, submission__member__in=members_of(visit))
    else:
        own = {"member": visit.member, "homework__in": shown_to(visit.member)}
        rows = rows.filter(**{f"submission__{name}": value for name, value in own.items()})
    found = get_object_or_404(rows, id=attachment_id)
    response = HttpResponse(bytes(found.data), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, found.name) or ""
    return response
