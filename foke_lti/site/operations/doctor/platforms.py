"""Checks of each LMS. They change nothing there."""

from foke_lti.integration.connectors.checking import troubled
from foke_lti.lms import transport
from foke_lti.lms.errors import LmsError
from foke_lti.lms.models import Registration
from foke_lti.lms.platform_keys import load_keys
from foke_lti.lms.tokens import access_token
from foke_lti.site.admin.grades import count_failed
from foke_lti.site.operations.doctor.findings import Finding, Findings

ON_ITS_PAGE = "Run “foke admin”, and open the LMS's page."


def lms() -> Findings:
    registered = Registration.objects.filter(enabled=True).exclude(client_id="").order_by("pk")
    if not registered:
        yield Finding(
            "warn", "None is registered and switched on.", "Run “foke invite” or “foke admin”."
        )
    for each in registered:
        yield _connection(each)
        if failed := count_failed(each):
            yield Finding("warn", f"“{each.name}” has not taken {failed} marks.", ON_ITS_PAGE)
        if courses := troubled(each).count():
            text = f"The connector of “{each.name}” has trouble in {courses} courses."
            yield Finding("warn", text, ON_ITS_PAGE)


def _connection(lms: Registration) -> Finding:
    # Only a launch tells FOKE which services it may ask for.
    graded = lms.contexts.exclude(grade_scopes=[]).order_by("pk").last()
    try:
        if not load_keys(lms.jwks_url):
            raise LmsError("It publishes no signing key.")
        if graded and lms.keys.exists():
            # Turning down the stored token makes the LMS check FOKE's key afresh.
            access_token(lms, graded.grade_scopes, refused=access_token(lms, graded.grade_scopes))
            return Finding("ok", f"“{lms.name}” publishes its keys and accepts FOKE's.")
    except LmsError as error:
        mend = f"Check that this machine reaches {transport.origin(lms.jwks_url)}. {ON_ITS_PAGE}"
        return Finding("FAIL", f"“{lms.name}”: {error}", mend)
    return Finding("ok", f"“{lms.name}” publishes its keys. No course uses its gradebook yet.")
