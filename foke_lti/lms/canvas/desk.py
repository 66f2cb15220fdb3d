"""Canvas's assignments: their submissions, and grading one."""

from functools import partial
from urllib.parse import quote

from django.utils.translation import gettext as _
from pydantic import AwareDatetime

from foke_core.content.rubric import Criterion, Level, Rubric
from foke_lti.lms import desk
from foke_lti.lms.canvas.client import Client
from foke_lti.lms.desk import Attached, Grade, HandIn, Task, Terms
from foke_lti.lms.errors import LmsError
from foke_lti.lms.markup import rich_text, words
from foke_lti.lms.native import stamp_of
from foke_lti.lms.wire import Id, Text, Wire

WRITTEN = {"online_text_entry", "online_upload"}


class _Rating(Wire):
    points: float = 0
    description: Text = ""
    long_description: Text = ""


class _Criterion(_Rating):
    ratings: list[_Rating] = []
    ignore_for_scoring: bool = False


class _Assignment(Wire):
    id: Id
    name: Text = ""
    description: Text = ""
    published: bool = True
    points_possible: float = 0
    due_at: AwareDatetime | None = None
    submission_types: list[str] = []
    grading_type: str = "points"
    group_category_id: str = ""
    anonymize_students: bool = False
    moderated_grading: bool = False
    rubric: list[_Criterion] = []


class _Attachment(Wire):
    id: Id
    display_name: Text = ""
    size: int = 0
    url: str = ""


class _Comment(Wire):
    comment: Text = ""


class _Submission(Wire):
    user_id: Id
    attempt: int = 0
    submitted_at: AwareDatetime | None = None
    late: bool = False
    body: Text = ""
    attachments: list[_Attachment] = []
    score: float | None = None
    entered_score: float | None = None  # before any penalty for lateness
    excused: bool = False
    submission_comments: list[_Comment] = []


class CanvasDesk:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._assignments: dict[str, _Assignment] = {}

    def tasks(self) -> dict[str, Task]:
        self._assignments = {
            each.id: each
            for each in self.client.all("/assignments", _Assignment)
            if each.published and WRITTEN.intersection(each.submission_types)
        }
        return {id: _task(each) for id, each in self._assignments.items()}

    def terms(self, task: Task) -> Terms:
        each = self._assignments[task.id]
        criteria = [_criterion(row) for row in each.rubric if not row.ignore_for_scoring]
        barred = ""
        if each.grading_type in ("pass_fail", "not_graded") or each.points_possible <= 0:
            barred = str(desk.NO_POINTS)
        elif each.moderated_grading:
            barred = _("Its grading is moderated, which a mark from FOKE would bypass.")
        return Terms(Rubric(name=each.name, criteria=criteria) if criteria else None, barred)

    def hand_ins(self, task: Task) -> list[HandIn]:
        return [
            HandIn(
                user=each.user_id,
                stamp=stamp_of(each.attempt, each.submitted_at, each.late),
                attempt=each.attempt,
                at=each.submitted_at,
                html=each.body,
                files=[
                    Attached(file.display_name, file.size, partial(self.client.download, file.url))
                    for file in each.attachments
                ],
                late=each.late,
            )
            for each in self._submissions(task, "all")
            if each.submitted_at
        ]

    def grade(self, task: Task, user: str) -> Grade:
        if not (found := self._submissions(task, user, "submission_comments")):
            raise LmsError(_("Canvas no longer sets this assignment to the student."))
        each = found[0]
        points = each.score if each.entered_score is None else each.entered_score
        return Grade(points, each.excused, [row.comment for row in each.submission_comments])

    def write(self, task: Task, user: str, attempt: int, points: float, comment: str) -> None:
        form: dict[str, object] = {"submission[posted_grade]": points}
        if comment:
            form |= {"comment[text_comment]": comment, "comment[attempt]": attempt}
        self.client.put(f"/assignments/{quote(task.id, '')}/submissions/{quote(user, '')}", form)

    def _submissions(self, task: Task, user: str, *includes: str) -> list[_Submission]:
        query = {"assignment_ids[]": task.id, "student_ids[]": user, "include[]": includes}
        return self.client.all("/students/submissions", _Submission, query)


def _task(each: _Assignment) -> Task:
    in_groups = desk.IN_GROUPS if each.group_category_id else ""
    refusal = desk.ANONYMOUS if each.anonymize_students else in_groups
    text = rich_text(each.description)
    return Task(each.id, each.name, text, each.points_possible, each.due_at, str(refusal))


def _criterion(row: _Criterion) -> Criterion:
    levels = [
        Level(points=each.points, name=each.description, description=words(each.long_description))
        for each in row.ratings
    ]
    return Criterion(name=row.description, description=words(row.long_description), levels=levels)
