"""Moodle's assignments: their submissions and grades, and saving a grade."""

import html
from datetime import UTC, datetime
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_core.content.richtext import from_plain
from foke_core.content.rubric import Criterion, Level, Rubric
from foke_lti.lms import desk
from foke_lti.lms.desk import Attached, Grade, HandIn, Task, Terms
from foke_lti.lms.errors import Denied
from foke_lti.lms.markup import rich_text, words
from foke_lti.lms.moodle.assignments import Assignment, Assignments, Submissions, is_excused
from foke_lti.lms.moodle.client import (
    DEFINITIONS,
    GRADES,
    SAVE_GRADE,
    SUBMISSIONS,
    WRITE_FUNCTIONS,
    Client,
)
from foke_lti.lms.moodle.grade_report import GradeReport
from foke_lti.lms.native import stamp_of
from foke_lti.lms.wire import Id, Text, Wire

NO_RIGHTS = "1"  # the code of Moodle's warning
NO_SUBMISSIONS = gettext_lazy(
    "Moodle keeps submissions from FOKE. Add mod_assign_get_submissions to FOKE's service, "
    "and give the role of its user mod/assign:viewgrades."
)


class _Grade(Wire):
    userid: Id
    grade: float = -1
    grader: int = -1
    timemodified: int = 0


class _Graded(Wire):
    grades: list[_Grade] = []


class _Warning(Wire):
    warningcode: str = ""


class _Grades(Wire):
    assignments: list[_Graded]
    warnings: list[_Warning] = []


class _Level(Wire):
    score: float = 0
    definition: Text = ""


class _Criterion(Wire):
    description: Text = ""
    levels: list[_Level] = []


class _Rubric(Wire):
    rubric_criteria: list[_Criterion] = []


class _Definition(Wire):
    name: Text = ""
    rubric: _Rubric | None = None


class _Area(Wire):
    activemethod: str = ""
    definitions: list[_Definition] = []


class _Areas(Wire):
    areas: list[_Area]


class MoodleDesk:
    def __init__(self, client: Client, course_id: str) -> None:
        self.client, self.course_id = client, course_id
        self._assignments: dict[str, Assignment] = {}
        self._grades: dict[str, dict[str, _Grade]] = {}

    def tasks(self) -> dict[str, Task]:
        listed = self.client.call(
            "mod_assign_get_assignments",
            Assignments,
            courseids=[self.course_id],
            includenotenrolledcourses=1,
        )
        self._assignments = {
            f"module-{each.cmid}": each
            for course in listed.courses
            for each in course.assignments
            if not each.nosubmissions
        }
        return {id: _task(id, each) for id, each in self._assignments.items()}

    def terms(self, task: Task) -> Terms:
        assignment, area = self._assignments[task.id], _Area()
        if DEFINITIONS in self.client.functions:
            # With `activeonly`, Moodle fails on an assignment that has no grading form.
            asked = {"cmids": [assignment.cmid], "areaname": "submissions"}
            area = next(iter(self.client.call(DEFINITIONS, _Areas, **asked).areas), area)
        if missing := sorted(WRITE_FUNCTIONS - self.client.functions):
            barred = _("FOKE's service in Moodle lacks {names}.").format(names=", ".join(missing))
        elif assignment.grade <= 0:
            barred = str(desk.NO_POINTS)
        elif assignment.markingworkflow:
            barred = _("It uses Moodle's marking workflow, which a mark from FOKE would bypass.")
        elif area.activemethod:
            barred = _("Moodle takes its marks only through its own rubric or marking guide.")
        else:
            barred = ""
        return Terms(_rubric(area), barred)

    def hand_ins(self, task: Task) -> list[HandIn]:
        if SUBMISSIONS not in self.client.functions:
            raise Denied(str(NO_SUBMISSIONS))
        assignment = self._assignments[task.id]
        asked = {"assignmentids": [assignment.id], "status": "submitted"}
        if not (listed := self.client.call(SUBMISSIONS, Submissions, **asked).assignments):
            raise Denied(str(NO_SUBMISSIONS))
        return [
            HandIn(
                user=each.userid,
                stamp=stamp_of(each.model_dump()),
                attempt=each.attemptnumber,
                at=datetime.fromtimestamp(each.timemodified, UTC),
                excused=partial(
                    is_excused, self.client, assignment, each.userid, each.timemodified
                ),
                html="".join(
                    field.text for plugin in each.plugins for field in plugin.editorfields
                ),
                files=[
                    Attached(
                        file.filename, file.filesize, partial(self.client.download, file.fileurl)
                    )
                    for plugin in each.plugins
                    for area in plugin.fileareas
                    for file in area.files
                    if plugin.type == "file"
                ],
            )
            for each in listed[0].submissions
        ]

    def grade(self, task: Task, user: str) -> Grade:
        own = self._latest_grades(task).get(user, _Grade(userid=user))
        points = own.grade if own.grade >= 0 else None
        touched = own.grader > 0 and str(own.grader) != self.client.site.userid
        # An edit in the gradebook overrides the assignment's grade, and leaves it as it was.
        book = self.client.call(
            "gradereport_user_get_grade_items", GradeReport, courseid=self.course_id, userid=user
        )
        for item in (item for row in book.usergrades for item in row.gradeitems):
            if item.activity == task.id and item.graderaw is not None:
                points = item.graderaw
        return Grade(points, touched)

    def _latest_grades(self, task: Task) -> dict[str, _Grade]:
        """Moodle gives no single student's, so each call asks for what is new since the last."""
        known = self._grades.setdefault(task.id, {})
        since = max((each.timemodified for each in known.values()), default=0)
        asked = {"assignmentids": [self._assignments[task.id].id], "since": since}
        found = self.client.call(GRADES, _Grades, **asked)
        if any(each.warningcode == NO_RIGHTS for each in found.warnings):
            raise Denied(
                _("Moodle refused {grades}. Give the role of FOKE's user mod/assign:grade.").format(
                    grades=GRADES
                )
            )
        known |= {each.userid: each for graded in found.assignments for each in graded.grades}
        return known

    def write(self, task: Task, user: str, attempt: int, points: float, comment: str) -> None:
        editor = "plugindata[assignfeedbackcomments_editor]"
        self.client.call(
            SAVE_GRADE,
            type(None),
            assignmentid=self._assignments[task.id].id,
            userid=user,
            grade=points,
            attemptnumber=attempt,
            addattempt=0,
            workflowstate="",
            applytoall=0,
            **{f"{editor}[text]": from_plain(comment), f"{editor}[format]": 1},
        )


def _task(id: str, each: Assignment) -> Task:
    anonymous = each.blindmarking and not each.revealidentities
    return Task(
        id,
        html.unescape(each.name),
        rich_text(each.intro),
        max(each.grade, 0),
        datetime.fromtimestamp(each.duedate, UTC) if each.duedate else None,
        str(desk.ANONYMOUS if anonymous else desk.IN_GROUPS if each.teamsubmission else ""),
    )


def _rubric(area: _Area) -> Rubric | None:
    for each in area.definitions if area.activemethod == "rubric" else []:
        if each.rubric:
            criteria = [
                Criterion(
                    name=words(row.description),
                    levels=[Level(points=v.score, name=words(v.definition)) for v in row.levels],
                )
                for row in each.rubric.rubric_criteria
            ]
            return Rubric(name=each.name, criteria=criteria)
    return None
