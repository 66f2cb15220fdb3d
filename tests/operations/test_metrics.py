import uuid
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from foke_lti.integration.uploads.intake import advance_upload
from foke_lti.site.operations.models import Heartbeat
from tests.support.people import new_course


@pytest.fixture
def scrape(db, client, settings):
    settings.FOKE_METRICS_TOKEN = "token"

    def scrape():
        page = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
        return {
            (sample.name, *filter(None, sample.labels.values())): sample.value
            for family in text_string_to_metric_families(page)
            for sample in family.samples
        }

    return scrape


@pytest.mark.parametrize(
    ("token", "sent", "status"),
    [("", "Bearer ", 404), ("token", "", 401), ("token", "Bearer tokén", 401)],
)
def test_nobody_reads_them_without_the_token(client, settings, token, sent, status):
    settings.FOKE_METRICS_TOKEN = token
    response = client.get("/metrics", headers={"Authorization": sent})
    assert response.status_code == status
    assert "foke_jobs" not in response.text


def test_jobs_are_counted_by_queue_with_their_wait_and_failures(scrape):
    advance_upload.owe(1, 2)
    advance_upload.owe(3, after=3600)
    advance_upload.owed(1).update(due_at=timezone.now() - timedelta(days=1), failures=2)
    found = scrape()
    states = [found["foke_jobs", "slow", state] for state in ("waiting", "running", "later")]
    assert states == [2, 0, 1]
    assert found["foke_job_wait_seconds", "slow"] >= 86400
    assert found["foke_job_wait_seconds", "fast"] == 0
    assert found["foke_jobs_failing", advance_upload.name] == 1


def test_grades_that_wait_or_have_failed_are_counted(scrape):
    column = new_course().context.columns.create(key="a")
    for user, (state, code) in enumerate(
        [("waiting", "")] * 2 + [("held", "refused"), ("sent", "")]
    ):
        column.deliveries.create(user_id=user, score=1, state=state, code=code)
    found = scrape()
    assert [found["foke_grades_waiting",], found["foke_grades_failed",]] == [2, 1]


def test_a_worker_that_fell_silent_counts_as_none(scrape):
    for role, hours in [("fast", 1), ("fast", 1), ("slow", -1)]:
        seen_at = timezone.now() + timedelta(hours=hours)
        Heartbeat.objects.create(id=uuid.uuid4(), role=role, seen_at=seen_at)
    found = scrape()
    assert [found["foke_processes_alive", role] for role in ("fast", "slow")] == [2, 0]


def test_a_visitors_text_never_becomes_a_label(client, scrape):

    before = scrape()
    status = client.get("/admin/sign-in/Lovelace").status_code
    client.generic("LOVELACE", "/Lovelace")
    after, key = (
        scrape(),
        ("foke_requests_total", "GET", "/admin/sign-in/<slug:token>", str(status)),
    )
    assert after[key] == before.get(key, 0) + 1
    assert "lovelace" not in str(after).lower()


def test_they_still_answer_while_the_database_is_down(scrape):
    def down(*_):
        raise OperationalError

    assert scrape()["foke_database_up",] == 1
    with connection.execute_wrapper(down):
        assert scrape()["foke_database_up",] == 0
