"""Moodle's assignments, and the text that students typed into them."""

from foke_lti.lms.markup import words
from foke_lti.lms.moodle.client import SUBMISSIONS, Client
from foke_lti.lms.native import LONGEST_ANSWER, Pair
from foke_lti.lms.wire import Id, Text, Wire


class _Assignment(Wire):
    id: Id
    intro: Text = ""
    grade: float = 0


class _Course(Wire):
    assignments: list[_Assignment] = []


class Assignments(Wire):
    courses: list[_Course]


class _Field(Wire):
    text: Text = ""


class _Plugin(Wire):
    editorfields: list[_Field] = []


class _Submission(Wire):
    userid: Id
    plugins: list[_Plugin] = []


class _Submitted(Wire):
    assignmentid: Id
    submissions: list[_Submission] = []


class _Submissions(Wire):
    assignments: list[_Submitted]


def submitted_texts(client: Client, ids: list[str], notes: set[str]) -> dict[Pair, str]:
    listed = client.call(SUBMISSIONS, _Submissions, assignmentids=ids).assignments
    # Moodle leaves out what it refuses, with only a warning.
    if len(listed) < len(ids):
        notes.add(
            "Moodle keeps the text of submissions from FOKE. Give the role of FOKE's user "
            f"mod/assign:viewgrades, or take {SUBMISSIONS} out of its service."
        )
    return {
        (assignment.assignmentid, submission.userid): words(field.text)[:LONGEST_ANSWER]
        for assignment in listed
        for submission in assignment.submissions
        for plugin in submission.plugins
        for field in plugin.editorfields
    }
