"""Canvas's REST API for assignments: what was handed in, and grading it."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.canvas.access import not_found
from foke_lti.sandbox.models import Course
from foke_lti.sandbox.native.canvas_access import rest
from foke_lti.sandbox.native.models import Item, Standing
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import number, reply


def settings(item: Item) -> Json:
    rubric = [
        {"description": name, "ratings": [{"points": p, "description": n} for n, p in each.items()]}
        for name, each in item.rubric.items()
    ]
    return {
        "due_at": item.due_at and item.due_at.isoformat(),
        "anonymize_students": item.anonymous,
        **({"rubric": rubric} if rubric else {}),
    }


def handed_in(has: Standing, includes: list[str]) -> Json:
    item = has.item
    row: Json = {
        "attempt": has.attempt or None,
        "late": bool(item.due_at and has.submitted_at and has.submitted_at > item.due_at),
    }
    if has.file_name:
        url = endpoint_url(item.course.site, "file", item.pk, work=has.pk)
        row["attachments"] = [
            {"id": has.pk, "display_name": has.file_name, "size": len(has.file), "url": url}
        ]
    if "submission_comments" in includes:
        row["submission_comments"] = [{"comment": each} for each in has.comments]
    return row


@rest("/assignments/:assignment_id/submissions/:user_id", "PUT")
def grade(
    request: HttpRequest, course: Course, _includes: list[str], id: int, user: int
) -> HttpResponse:
    """Each call adds its comment."""
    if not (has := Standing.objects.filter(item__course=course, item=id, person=user).first()):
        raise not_found()
    sent = QueryDict(request.body)
    has.score, has.graded_at = number(sent.get("submission[posted_grade]")), timezone.now()
    has.comments += sent.getlist("comment[text_comment]")
    has.by_connector = True
    has.save()
    return reply({"assignment_id": id, "user_id": user, "score": has.score})
