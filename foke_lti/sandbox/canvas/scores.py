"""Canvas's score and result services. A post can use an attempt, add a comment or erase a grade."""

from datetime import UTC, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from foke_lti.sandbox.canvas.access import admit_to_grades, find_column, paged, refusal
from foke_lti.sandbox.canvas.names import EXTENSION, column_url
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Column, Grade, Site
from foke_lti.sandbox.records import changing_grade, filtered_grades, graded_enrolment
from foke_lti.sandbox.vocabulary import POST_SCORES, READ_RESULTS, RESULTS_TYPE, Json
from foke_lti.sandbox.wire import json_body, moment, number, reply

SUBMISSION = f"{EXTENSION}submission"


def _time(value: object, name: str) -> datetime:
    result = moment(value, UTC)
    if result is None:
        raise refusal(400, f"Provided {name} of {value} not a valid timestamp")
    return result


def _written(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _submitted_at(body: Json, options: Json) -> datetime:
    sent = (body.get("submission") or {}).get("submittedAt") or options.get("submitted_at")
    at = _time(sent, "submitted_at") if sent else timezone.now()
    if at > timezone.now() + timedelta(minutes=1):
        raise refusal(400, f"Provided submitted_at timestamp of {sent} in the future")
    return at


def _sent_result(body: Json) -> Json:
    result = {"comment": body["comment"]} if body.get("comment") else {}
    if body.get("scoreGiven") is None:
        return result
    given, out_of = number(body["scoreGiven"]), number(body.get("scoreMaximum"))
    if not out_of or out_of < 0:
        raise refusal(422, "ScoreMaximum not supplied when ScoreGiven present.")
    if given is None or given < 0:
        raise refusal(422, "ScoreGiven must be greater than or equal to 0")
    return result | {"resultScore": given, "resultMaximum": out_of}


def _submit(grade: Grade, column: Column, options: Json, at: datetime) -> None:
    allowed = column.activity.allowed_attempts if column.activity else None
    if allowed is not None and grade.attempts >= allowed:
        raise refusal(
            422, "The maximum number of allowed attempts has been reached for this submission"
        )
    grade.attempts += 1
    grade.submitted_at = at
    launches = options.get("submission_type") == "basic_lti_launch"
    grade.submission_url = (options.get("submission_data") or "") if launches else ""


def _mark(grade: Grade, column: Column, body: Json, options: Json) -> None:
    if body.get("comment"):
        grade.comments.append(body["comment"])
    # Despite its name, the second option protects any grade, even the tool's own.
    if options.get("preserve_score") or (
        options.get("prioritize_non_tool_grade") and grade.score is not None
    ):
        return
    grade.score, grade.edited = None, False
    result = grade.result
    if "resultScore" in result and body["gradingProgress"] in ("FullyGraded", "PendingManual"):
        grade.score = result["resultScore"] * column.maximum / result["resultMaximum"]


def _result_url(site: Site, column: Column, grade: Grade) -> str:
    return f"{column_url(site, column)}/results/{grade.pk}"


@service("score")
def score(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    tool, course = admit_to_grades(request, site, course_id, [POST_SCORES])
    column = find_column(tool, course, column_id)
    body = json_body(request)
    for name in ["userId", "timestamp", "activityProgress", "gradingProgress"]:
        if not body.get(name):
            raise refusal(400, f"{name} is missing")
    options = body.get(SUBMISSION) or {}
    sent_at, submitted_at = _time(body["timestamp"], "timestamp"), _submitted_at(body, options)
    enrolment = graded_enrolment(course, body["userId"])
    # An unpublished course gives the same message, which hides the cause.
    if enrolment is None or enrolment.suspended or not course.published:
        raise refusal(422, "User not found in course or is not a student")
    if column.activity and not column.activity.published:
        raise refusal(422, "This assignment is still unpublished")
    with changing_grade(column, enrolment.person) as grade:
        if grade.stamped_at and sent_at < grade.stamped_at:
            raise refusal(
                400,
                f"Provided timestamp of {_written(sent_at)} before last updated timestamp of "
                f"{_written(grade.stamped_at)}",
            )
        grade.stamped_at, grade.result = sent_at, _sent_result(body)
        # Only an assignment's first line item reaches the gradebook.
        if column.is_own or column.activity is None:
            if options.get("new_submission", True) and body["activityProgress"] != "Initialized":
                _submit(grade, column, options, submitted_at)
            _mark(grade, column, body, options)
    return reply({"resultUrl": _result_url(site, column, grade)})


def teacher_edited(grade: Grade, comment: str) -> None:
    """The result shows the teacher's score on the scale that the tool last used."""
    if comment:
        grade.comments.append(comment)
    points = grade.column.maximum
    out_of = grade.result.setdefault("resultMaximum", points)
    if grade.score is None:
        grade.result.pop("resultScore", None)
    else:
        grade.result["resultScore"] = grade.score * out_of / points if points else grade.score


@service("results")
def results(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    tool, course = admit_to_grades(request, site, course_id, [READ_RESULTS])
    column = find_column(tool, course, column_id)
    page, links = paged(request, list(filtered_grades(request, column)), 10)
    body = [
        {
            "id": _result_url(site, column, grade),
            "scoreOf": column_url(site, column),
            "userId": grade.person.lti_id,
            **grade.result,
        }
        for grade in page
    ]
    response = reply(body, media=RESULTS_TYPE)
    response["Link"] = links
    return response
