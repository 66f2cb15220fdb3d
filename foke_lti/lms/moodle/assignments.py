"""Moodle's assignments, and the text that students typed into them."""

from django.utils.translation import gettext as _

from foke_lti.lms.markup import words
from foke_lti.lms.moodle.client import SUBMISSIONS, Client
from foke_lti.lms.native import LONGEST_ANSWER, Pair
from foke_lti.lms.wire import Id, Text, Wire


class Assignment(Wire):
    id: Id
    cmid: str = ""
    name: Text = ""
    intro: Text = ""
    grade: float = 0  # negative for a scale
    duedate: int = 0
    nosubmissions: bool = False
    teamsubmission: bool = False
    blindmarking: bool = False
    revealidentities: bool = False
    markingworkflow: bool = False


class _Course(Wire):
    assignments: list[Assignment] = []


class Assignments(Wire):
    courses: list[_Course]


class _Field(Wire):
    text: Text = ""


class _File(Wire):
    filename: Text = ""
    filesize: int = 0
    fileurl: str = ""
    timemodified: int = 0


class _Area(Wire):
    files: list[_File] = []


class _Plugin(Wire):
    type: str = ""
    fileareas: list[_Area] = []
    editorfields: list[_Field] = []


class _Submission(Wire):
    userid: Id
    attemptnumber: int = 0
    timemodified: int = 0
    plugins: list[_Plugin] = []


class _Submitted(Wire):
    assignmentid: Id
    submissions: list[_Submission] = []


class Submissions(Wire):
    assignments: list[_Submitted]


def submitted_texts(client: Client, ids: list[str], notes: set[str]) -> dict[Pair, str]:
    listed = client.call(SUBMISSIONS, Submissions, assignmentids=ids).assignments
    # Moodle leaves out what it refuses, with only a warning.
    if len(listed) < len(ids):
        notes.add(
            _(
                "Moodle keeps the text of submissions from FOKE. Give the role of FOKE's user "
                "mod/assign:viewgrades, or take {submissions} out of its service."
            ).format(submissions=SUBMISSIONS)
        )
    return {
        (assignment.assignmentid, submission.userid): words(field.text)[:LONGEST_ANSWER]
        for assignment in listed
        for submission in assignment.submissions
        for plugin in submission.plugins
        for field in plugin.editorfields
    }
