"""Feedback on a submission. It quotes the student and cites lessons, never the model answer."""

from typing import TypedDict

from django.template.defaultfilters import pluralize

from foke_core.assessment.short_answer import find_points
from foke_lti.courses.search import Citation, cite, still_open
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.homework.models import Submission
from foke_lti.jobs.owed import job


class Feedback(TypedDict):
    points: int  # in the model answer
    quotes: list[str]  # the student's sentence on each point that they address
    study: list[Citation]  # where the other points are taught


@job("fast")
def write_feedback(submission_id: int) -> None:
    rows = Submission.objects.filter(id=submission_id)
    if not (submission := rows.select_related("homework", "member__course").first()):
        return
    course, homework = submission.member.course, submission.homework
    encoder = CourseEncoder(course)
    encoder.remember = False
    points = find_points(homework.prompt, homework.reference, submission.text, encoder)
    study = {
        (found["lesson"], found["section"]): found
        for point in points
        if not point.quote
        for found in cite(course, point.text, 1)
    }
    quotes = [point.quote for point in points if point.quote]
    rows.update(feedback=Feedback(points=len(points), quotes=quotes, study=list(study.values())))


def draft_comment(submission: Submission) -> str:
    """The feedback as a comment, for the teacher to edit before they release it."""
    feedback: Feedback | None = submission.feedback
    if not feedback or not feedback["points"]:
        return ""
    found, wanted = len(feedback["quotes"]), feedback["points"]
    points = f"{wanted} point{pluralize(wanted)}"
    lines = [f"Your answer addresses {found} of the {points} that the question calls for."]
    if study := still_open(submission.member.course, feedback["study"]):
        places = [", ".join(dict.fromkeys([row.title, found["heading"]])) for row, found in study]
        lines.append(f"To fill the gap, read: {'; '.join(places)}.")
    return " ".join(lines)
