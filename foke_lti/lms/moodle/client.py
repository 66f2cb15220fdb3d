"""Calls to Moodle's Web Services, which answer HTTP 200 even when they refuse."""

from functools import cached_property
from typing import TypeVar

import requests
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.lms import transport
from foke_lti.lms.errors import Denied, LmsError, Unavailable
from foke_lti.lms.native import TIMEOUT, Finding
from foke_lti.lms.service import patiently
from foke_lti.lms.wire import Text, Wire

T = TypeVar("T")

# Moodle 5.0 renamed this function.
ATTEMPTS, ATTEMPTS_SINCE_5 = "mod_quiz_get_user_attempts", "mod_quiz_get_user_quiz_attempts"
SUBMISSIONS, PARTICIPANT = "mod_assign_get_submissions", "mod_assign_get_participant"
GRADES, SAVE_GRADE = "mod_assign_get_grades", "mod_assign_save_grade"
DEFINITIONS = "core_grading_get_definitions"
# To send marks back. Saving the same grade again changes nothing, so that call too is retried.
WRITE_FUNCTIONS = {GRADES, SAVE_GRADE, DEFINITIONS}
# With the capabilities whose absence makes Moodle refuse each.
FUNCTIONS = {
    "core_webservice_get_site_info": "webservice/rest:use",
    "core_course_get_courses_by_field": "moodle/course:view, moodle/course:viewhiddencourses",
    "core_course_get_contents": "moodle/course:view, moodle/course:viewhiddencourses",
    "gradereport_user_get_grade_items": (
        "gradereport/user:view, moodle/grade:viewall, moodle/site:accessallgroups"
    ),
    "mod_assign_get_assignments": "mod/assign:view",
    "mod_quiz_get_quizzes_by_courses": "mod/quiz:view",
    ATTEMPTS: "mod/quiz:view, mod/quiz:viewreports",
    "mod_quiz_get_attempt_review": "mod/quiz:viewreports, moodle/site:accessallgroups",
}
CAPABILITIES = [
    "webservice/rest:use",
    "moodle/course:view",
    "moodle/course:viewhiddencourses",
    "moodle/course:viewhiddenactivities",
    "moodle/course:ignoreavailabilityrestrictions",
    "moodle/site:accessallgroups",
    "moodle/grade:viewall",
    "gradereport/user:view",
    "mod/quiz:view",
    "mod/quiz:viewreports",
    "mod/assign:view",
    "mod/book:read",
]
NEW_TOKEN = gettext_lazy(
    "Make a new one under Site administration > Server > Web services > Manage tokens, and "
    "enter it on FOKE's admin page for this LMS."
)
NO_FILES = gettext_lazy(
    "Moodle does not let FOKE read files. Tick “Can download files” on FOKE's service."
)
_NOT_ALLOWED = {
    "nopermissions",
    "nopermissiontoviewgrades",
    "noreviewattempt",
    "notingroup",
    "requireloginerror",
    "errorcoursecontextnotvalid",
}
_PASSING = {"sitemaintenance", "dbconnectionfailed"}
_GONE = {"invalidrecord", "invalidrecordunknown", "invaliduser", "userdeleted", "suspended"}


class Gone(LmsError):
    """What was asked for has been deleted, or its user suspended."""


class _Refusal(Wire):
    errorcode: Text
    message: Text = ""


class _Function(Wire):
    name: str


class _Site(Wire):
    release: Text = ""
    userid: str = ""
    username: Text = ""
    userissiteadmin: bool = False
    downloadfiles: bool = False
    functions: list[_Function]


class Client:
    def __init__(self, root: str, token: str) -> None:
        self.root, self._token = root.rstrip("/"), token

    def call(self, function: str, shape: type[T], **parameters: object) -> T:
        form: dict[str, object] = {
            "wstoken": self._token,
            "wsfunction": function,
            "moodlewsrestformat": "json",
        }
        for name, value in parameters.items():
            if isinstance(value, list):
                form |= {f"{name}[{index}]": each for index, each in enumerate(value)}
            else:
                form[name] = value
        try:
            response = _post(f"{self.root}/webservice/rest/server.php", form)
        except LmsError as error:
            if error.status != 403:
                raise
            raise Denied(
                _(
                    "Moodle's web services are off. Under Site administration > Server > Web "
                    "services > Overview, enable web services and the REST protocol."
                )
            ) from error
        if response.content.startswith(b'{"exception"'):
            raise _explained(transport.read(response, _Refusal), function)
        return transport.read(response, shape)

    def download(self, url: str) -> bytes:
        if not url.startswith(f"{self.root}/webservice/pluginfile.php"):
            raise Gone(_("It is kept outside Moodle."))
        refused = Gone(
            _(
                "Moodle did not send it. FOKE's service needs “Can download files”, and for a "
                "book its user needs mod/book:read."
            )
        )
        try:
            response = _post(url, {"token": self._token})
        except LmsError as error:
            raise (refused if error.status == 404 else error) from None
        if response.content.startswith(b'{"error"'):
            raise refused
        return response.content

    @cached_property
    def site(self) -> _Site:
        return self.call("core_webservice_get_site_info", _Site)

    @cached_property
    def functions(self) -> set[str]:
        return {function.name for function in self.site.functions}

    @property
    def attempts_function(self) -> str:
        return ATTEMPTS_SINCE_5 if ATTEMPTS_SINCE_5 in self.functions else ATTEMPTS

    def check(self) -> list[Finding]:
        """Raises Denied unless the token works and its service has every function."""
        needed = {*FUNCTIONS} - {ATTEMPTS} | {self.attempts_function}
        if missing := sorted(needed - self.functions):
            raise Denied(
                _(
                    "FOKE's service in Moodle lacks functions. Under Site administration > Server "
                    "> Web services > External services, add: {names}."
                ).format(names=", ".join(missing))
            )
        site = self.site
        found = [
            Finding(
                "good",
                _("Moodle {release} takes the token of “{username}”.").format(
                    release=site.release, username=site.username
                ),
            )
        ]
        if site.userissiteadmin:
            advice = _("The token is a site administrator's. Give FOKE a user of its own.")
            found.append(Finding("warn", advice))
        return found


def _post(url: str, form: dict[str, object]) -> requests.Response:
    # Even for a file, so that the token is in no address that a server logs.
    return patiently(lambda: transport.call("POST", url, data=form, timeout=TIMEOUT))


def _explained(refusal: _Refusal, function: str) -> LmsError:
    code = refusal.errorcode
    if code == "invalidtoken":
        return Denied(_("Moodle does not know FOKE's token. {remedy}").format(remedy=NEW_TOKEN))
    if code == "accessexception":
        return Denied(
            _(
                "Moodle refused {function}. Check that FOKE's service is enabled and has that "
                "function, and that its user is authorised and has webservice/rest:use. If so, "
                "the token has expired. {remedy}"
            ).format(function=function, remedy=NEW_TOKEN)
        )
    if code in _NOT_ALLOWED:
        needed = FUNCTIONS.get(function.replace(ATTEMPTS_SINCE_5, ATTEMPTS), "mod/assign:grade")
        return Denied(
            _("Moodle refused {function}. Give the role of FOKE's user {needed}.").format(
                function=function, needed=needed
            )
        )
    said = _("Moodle answered {function} with “{message}”.").format(
        function=function, message=refusal.message[:300] or code
    )
    if code in _GONE:
        return Gone(said)
    return Unavailable(said) if code in _PASSING else LmsError(said)
