"""Writes this release's backup for `test_releases.py`. The suite does not collect this file.

.venv/bin/pytest tests/site/backup/make_release.py
"""

import json
from datetime import timedelta
from importlib.metadata import version

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from foke_lti.homework.models import Homework
from foke_lti.integration.models import Connector, Feed, Setup
from foke_lti.learning.checkups import check_course
from foke_lti.learning.models import Profile, ReadingFeedback
from foke_lti.learning.placement import calibrate_check
from foke_lti.learning.sequencing import fit_sequencer
from foke_lti.learning.summaries import catch_up
from foke_lti.learning.support.training import train_support
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import keys
from foke_lti.lms.models import Delivery
from foke_lti.lms.secrets import seal
from foke_lti.privacy.erasure import erase
from foke_lti.privacy.models import Retention
from foke_lti.privacy.people import accounts_of
from foke_lti.sandbox.demo.simulation import simulate_class
from foke_lti.site.backup.saving import back_up
from tests.homework.support import mark
from tests.site.backup import release
from tests.site.rows import Rows
from tests.support import course as small


@pytest.fixture(autouse=True)
def _known_key(settings, monkeypatch):
    settings.SECRET_KEY = release.SECRET_KEY
    monkeypatch.setenv("FOKE_SECRET_KEY", release.SECRET_KEY)


@pytest.mark.django_db(transaction=True)
def test_make_release(course_in_use, work):
    teacher, student = course_in_use
    course, homework = teacher.course, Homework.objects.get()
    mark(teacher, homework, student, mark="6", comment="Say what area is too.", release="on")
    submission = student.member.submissions.get()
    student.post("my-work", {"appeal": "on", "reason": "I meant that."}, submission.id)
    _add_a_class(course, work)
    Delivery.objects.filter(user_id=student.member.user_id).delete()  # `Rows` makes a held one
    rows = Rows(teacher, student)
    _administer(rows)
    course.uploads.create(name="bank.xml", file=ContentFile(small.FILES[-1].read_bytes(), "bank"))
    trace_member.owe(student.member.id)
    assert course.predictors.exists()

    release.FOLDER.mkdir(exist_ok=True)
    path = release.FOLDER / f"{version('foke')}.zip"
    path.unlink(missing_ok=True)
    back_up(path)
    path.with_suffix(".json").write_text(json.dumps(release.record(), indent=1) + "\n")


def _add_a_class(course, work):
    """Large enough for the course's models to be fitted."""
    for number in range(60):
        member = course.members.create(user_id=f"s{number}", role="student", is_simulated=True)
        for concept in course.concepts.exclude(parent=None):
            verdict = ReadingFeedback.Verdict.values[(number + concept.position) % 3]
            ReadingFeedback.objects.create(
                member=member, concept=concept, verdict=verdict, at=timezone.now()
            )
    Profile.objects.create(member=member, goal="exam", interests="Gardens")
    simulate_class(course)
    work()
    for fit in (check_course, calibrate_check, fit_sequencer, train_support):
        fit.owe(course.id)
    catch_up(course)
    work()


def _administer(rows):
    course, institution = rows.course, rows.institution
    for _ in range(2):
        keys.rotate(rows.registration)
    Connector.objects.update(sealed_secret=seal(release.TOKEN), interval=timedelta(minutes=90))
    Feed.objects.create(course=course, is_on=False, lms_id="2", synced_at=timezone.now())
    Setup.objects.update_or_create(course=course, defaults={"map": True})
    Retention.objects.create(institution=institution, chats=365)
    accounts = accounts_of(institution, course.members.filter(user_id="s0"))
    erase(institution, accounts, admin="Admin One", note="They asked.")
