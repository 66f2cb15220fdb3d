"""Moodle's assignments, and the text that students typed into them."""

from django.utils.translation import gettext as _

from foke_lti.lms.errors import LmsError, Unavailable
from foke_lti.lms.markup import words
from foke_lti.lms.moodle.client import PARTICIPANT, SUBMISSIONS, Client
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


class _Participant(Wire):
    duedate: int = 0  # after their overrides
    grantedextension: bool = False  # only a grader may read until when


def is_excused(client: Client, assignment: Assignment, user: str, handed_in: int) -> bool:
    """Whether an extension or an override covers work that came after the class's due date."""
    if not 0 < assignment.duedate < handed_in or PARTICIPANT not in client.functions:
        return False
    try:
        own = client.call(PARTICIPANT, _Participant, assignid=assignment.id, userid=user)
    except Unavailable:
        raise
    except LmsError:  # as for a suspended student, who must not hold up the others
        return False
    return own.grantedextension or not 0 < own.duedate < handed_in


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
