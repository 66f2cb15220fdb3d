"""Today's migrations open each release's database whole."""

import json
from types import SimpleNamespace

import pytest
from django.test import Client

from foke_core.tracing.storage import from_bytes
from foke_lti.courses.access import SECRET_HEADER, start_visit
from foke_lti.courses.models import Member
from foke_lti.integration.models import Connector
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS
from foke_lti.learning.models import Predictor
from foke_lti.lms.models import ToolKey
from foke_lti.lms.secrets import unseal
from foke_lti.site.backup.restoring import restore
from foke_lti.site.celery import app
from tests.site.backup import release
from tests.site.crawl import crawl

# Each "table.column" that a later migration changes on purpose, with a test of its own for that.
CHANGED = set()
MAIN_PAGES = {
    release.TEACHER: {"homeworks", "homework", "submission", "questions", "lessons"},
    release.STUDENT: {"path", "practise", "my-homework", "tutor"},
}


def pages_of(name):
    member = Member.objects.get(name=name)
    visit = start_visit(member, member.role)
    client = Client(headers={SECRET_HEADER: visit.secret, "Host": "127.0.0.1"})
    return crawl(SimpleNamespace(visit=visit, client=client))[1]


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_each_release_opens_whole(vendor, install):
    backups = sorted(release.FOLDER.glob("*.zip"))
    assert backups
    app.loader.import_default_modules()
    for backup in backups:
        with install(vendor).entered(release.SECRET_KEY):
            restore(backup)
            then, now = json.loads(backup.with_suffix(".json").read_text()), release.record()
            assert {name for name in then if now.get(name) != then[name]} - CHANGED == set()

            assert from_bytes(Predictor.objects.first().data).name
            assert all("PRIVATE KEY" in unseal(key.sealed_pem) for key in ToolKey.objects.all())
            assert unseal(Connector.objects.get().sealed_secret) == release.TOKEN
            assert {*OwedJob.objects.values_list("name", flat=True)} <= JOBS.keys()
            if vendor == "sqlite":  # once, since it takes seconds
                for name, pages in MAIN_PAGES.items():
                    assert pages <= pages_of(name)
