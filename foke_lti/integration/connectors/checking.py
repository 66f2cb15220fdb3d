"""The connection test: the calls of a real sync on one course, of which nothing is kept."""

from dataclasses import asdict

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.models import Course
from foke_lti.integration.connectors import credentials
from foke_lti.integration.connectors.sync import sync_course
from foke_lti.integration.models import Connector, Feed
from foke_lti.lms.errors import LmsError
from foke_lti.lms.models import Registration
from foke_lti.lms.native import Finding


def troubled(registration: Registration) -> QuerySet[Feed]:
    feeds = Feed.objects.filter(course__context__registration=registration, is_on=True)
    return feeds.exclude(problem="", notes=[])


def check_connection(connector: Connector) -> None:
    findings: list[Finding] = []
    try:
        _check(connector, findings)
    except LmsError as error:
        findings.append(Finding("bad", str(error)))
    else:
        feeds = troubled(connector.registration)
        feeds.update(audited_at=None)  # so that refused files are asked for again
        sync_course.owe(*feeds.values_list("course", flat=True))
    connector.findings, connector.tested_at = list(map(asdict, findings)), timezone.now()
    connector.save(update_fields=["findings", "tested_at"])


def _check(connector: Connector, findings: list[Finding]) -> None:
    if connector.registration.product == "moodle":
        findings += credentials.moodle_client(connector).check()
    else:
        connector.renew_at = None
        connector.save(update_fields=["renew_at"])
        credentials.access_token(connector, refused="")
        findings.append(Finding("good", _("Canvas takes the API key and its authorisation.")))
    courses = Course.objects.filter(context__registration=connector.registration)
    latest_first = [F(name).desc(nulls_last=True) for name in ("feed__is_on", "launched_on", "id")]
    if not (course := courses.order_by(*latest_first).first()):
        advice = _("To test its rights too, open FOKE once in a course that has a quiz.")
        findings.append(Finding("warn", advice))
        return
    reader = credentials.reader_for(connector, course)
    outline = reader.outline()
    reader.probe()
    said = _("FOKE can read “{title}” (activities: {activities}; pages and files: {files}).")
    counts = {"activities": len(outline.activities), "files": len(outline.files)}
    findings.append(Finding("good", said.format(title=course.title, **counts)))
    findings += [Finding("warn", note) for note in sorted(reader.notes)]
