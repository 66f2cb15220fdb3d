"""Moodle's score and result services. A post replaces both the grade and the comment."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Column, Grade, Site, Tool
from foke_lti.sandbox.moodle.access import admit, bad_gateway, find_column
from foke_lti.sandbox.moodle.names import column_url
from foke_lti.sandbox.records import changing_grade, filtered_grades, graded_enrolment
from foke_lti.sandbox.vocabulary import POST_SCORES, READ_RESULTS, RESULTS_TYPE, SCORE_TYPE, Json
from foke_lti.sandbox.wire import Refusal, json_body, moment, number, reply, whole

SERVER_ZONE = ZoneInfo("Europe/London")


def _refusal(status: int) -> Refusal:
    return Refusal(status, [], SCORE_TYPE)


def _now() -> datetime:
    return timezone.now().replace(microsecond=0)


def _points(body: Json, column: Column) -> float | None:
    if body.get("scoreGiven") is None:
        return None
    given, out_of = number(body["scoreGiven"]), number(body.get("scoreMaximum"))
    if given is None or not out_of:
        raise _refusal(400)
    if body["gradingProgress"] != "FullyGraded":
        return None
    return round(min(max(given / out_of, 0), 1) * column.maximum, 5)


@service("score")
def score(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    tool, course = admit(request, site, course_id, SCORE_TYPE, [POST_SCORES])
    column = find_column(request, tool, course, column_id)
    body = json_body(request)
    sent_at = moment(body.get("timestamp"), SERVER_ZONE)
    if not sent_at or not all(map(body.get, ["userId", "activityProgress", "gradingProgress"])):
        raise _refusal(400)
    sent_at = sent_at.replace(microsecond=0)
    points = _points(body, column)
    if not str(body["userId"]).isdecimal():
        raise bad_gateway()
    enrolment = graded_enrolment(course, body["userId"])
    if enrolment is None:
        raise _refusal(400)
    with changing_grade(column, enrolment.person) as grade:
        if grade.stamped_at and sent_at <= grade.stamped_at:
            raise _refusal(409)
        if grade.locked:
            raise _refusal(500)
        # A teacher's edit is an override only in an activity's own column. It hides this score.
        grade.result = {"raw": points}
        if not (grade.edited and column.is_own):
            grade.score, grade.edited = points, False
            grade.comments = [body["comment"]] if body.get("comment") else []
            grade.stamped_at = _now() if points is None else sent_at
    return reply("", media=SCORE_TYPE)


def teacher_edited(grade: Grade, comment: str) -> None:
    grade.comments = [comment] if comment else grade.comments
    grade.stamped_at = _now()


def remove_override(grade: Grade) -> None:
    grade.score, grade.edited, grade.stamped_at = grade.result.get("raw"), False, _now()


def _result(tool: Tool, column: Column, grade: Grade) -> Json:
    user_id = grade.person.lti_id
    result: Json = {"id": column_url(tool, column, "results", user_id=user_id), "userId": user_id}
    if grade.score is None:
        return result
    return result | {
        "resultScore": grade.score,
        "resultMaximum": column.maximum,
        **({"comment": grade.comments[0]} if grade.comments else {}),
        "scoreOf": column_url(tool, column),
        "timestamp": timezone.localtime(grade.stamped_at, SERVER_ZONE).isoformat(),
    }


@service("results")
def results(request: HttpRequest, site: Site, course_id: int, column_id: int) -> HttpResponse:
    tool, course = admit(request, site, course_id, RESULTS_TYPE, [READ_RESULTS])
    column = find_column(request, tool, course, column_id)
    if whole(request, "limit"):
        page = "<p>Exception - Call to a member function out() on null</p>"
        raise Refusal(404, page, "text/html")
    grades = filtered_grades(request, column)
    return reply([_result(tool, column, grade) for grade in grades], media=RESULTS_TYPE)
