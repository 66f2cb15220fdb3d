import io
import uuid
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from foke_core.language.chat import load_chat
from foke_lti.integration.uploads.intake import advance_upload
from foke_lti.lms import keys
from foke_lti.lms.models import Registration
from foke_lti.site.celery import app
from foke_lti.site.operations.heartbeats import settings_digest
from foke_lti.site.operations.models import Heartbeat
from tests.support.llm import scripted_llm
from tests.support.people import new_course


def doctor(*checks):
    """Its exit status, and what it prints."""
    out, status = io.StringIO(), 0
    try:
        call_command("doctor", *checks, stdout=out)
    except CommandError as error:
        status = error.returncode
    return status, out.getvalue()


def passes(*checks):
    status, said = doctor(*checks)
    assert status == 0, said
    return said


def fails(*checks):
    status, said = doctor(*checks)
    assert status == 1, said
    assert "The check stopped" not in said
    assert said.count("→") >= said.count("FAIL") > 0
    return said


def beat(role, hours=1, digest=None):
    seen_at = timezone.now() + timedelta(hours=hours)
    about = {"host": "elsewhere", "digest": digest or settings_digest()}
    Heartbeat.objects.create(id=uuid.uuid4(), role=role, seen_at=seen_at, **about)


def test_a_database_that_is_down_is_one_failure_and_stops_no_other_check(db, monkeypatch):
    def refuse():
        raise OperationalError("connection refused\nIs the server running?")

    with monkeypatch.context() as patch:
        patch.setattr(connection, "ensure_connection", refuse)
        said = fails("keys", "workers", "llm")
    assert said.count("FAIL") == 1
    assert "connection refused" in said
    assert "It is off." in said


def test_a_database_that_is_behind_or_ahead(db):
    passes("database", "migrations")
    recorder = MigrationRecorder(connection)
    recorder.record_applied("lms", "9999_later")
    assert "later FOKE" in fails("migrations")
    recorder.record_unapplied("operations", "0001_initial")
    assert "foke migrate" in fails("migrations")


def test_a_broker_that_is_down(monkeypatch, nowhere):
    down = app.connection_for_write(f"redis://:password@{nowhere}", transport="redis")
    monkeypatch.setattr(app, "connection_for_write", lambda: down)
    said = fails("broker")
    assert "REDIS_URL" in said
    assert "password" not in said


def test_each_missing_process_is_named(db):
    beat("fast")
    beat("slow", hours=-1)
    said = fails("workers", "scheduler")
    assert "“foke worker fast” runs on elsewhere" in said
    assert "No “foke worker slow”" in said
    assert "No “foke scheduler”" in said
    assert "llm" not in said


def test_a_worker_that_lives_but_takes_no_job_or_has_another_secret(db):
    beat("fast")
    beat("slow")
    advance_upload.owe(1, after=86400)
    advance_upload.owed(1).update(failures=1, error="Lovelace")
    said = passes("workers")
    assert "advance_upload is failing" in said
    assert "Lovelace" not in said
    advance_upload.owed(1).update(due_at=timezone.now() - timedelta(days=1))
    assert "same REDIS_URL" in fails("workers")
    beat("fast", digest="other")
    assert "same FOKE_SECRET_KEY" in fails("workers")


def test_keys_that_the_secret_cannot_open_and_their_mend(db, settings):
    keys.rotate(new_course().context.registration)
    passes("keys")
    settings.SECRET_KEY = "another"
    assert "rotate_keys --now" in fails("keys")
    call_command("rotate_keys", now=True, stdout=io.StringIO())
    passes("keys")


def test_storage_that_lacks_the_files_or_the_bucket(db, in_s3):
    passes("storage")
    assert not list(in_s3.bucket.objects.all())
    new_course().images.create(digest="a", file="images/a")
    assert "lacks 1 of the 1" in fails("storage")
    in_s3.bucket.delete()
    assert "FOKE_S3_ENDPOINT" in fails("storage")


def test_a_model_that_is_not_to_be_had(settings, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    settings.FOKE_ENCODER, settings.FOKE_LLM = str(tmp_path), "local:/no/such/folder"
    said = fails("models", "llm")
    assert "Check FOKE_ENCODER" in said
    assert "Check FOKE_LLM" in said


def test_a_runner_that_is_down(settings, nowhere):
    settings.FOKE_RUNNER = f"http://{nowhere}"
    assert "foke runner" in fails("runner")


def test_an_llm_server_that_replies_and_then_does_not(settings, monkeypatch, request):
    request.addfinalizer(load_chat.cache_clear)
    with scripted_llm() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        settings.FOKE_LLM = "openai:doctor"
        server.reply = lambda _: "Yes"
        passes("llm")
        server.reply = lambda _: None
        assert "does not reply" in fails("llm")


@pytest.mark.parametrize("dialect", ["moodle"])
def test_an_lms_that_works_then_forgets_foke_then_is_gone(school, nowhere):
    page = school.launch(school.teacher).page
    assert page.ok, page.text
    assert "accepts FOKE's" in passes("lms")
    Registration.objects.update(client_id="forgotten")
    assert "did not give FOKE access" in fails("lms")
    Registration.objects.update(jwks_url=f"http://{nowhere}/keys")
    assert "did not answer" in fails("lms")
