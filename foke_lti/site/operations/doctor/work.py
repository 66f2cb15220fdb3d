"""Checks of what runs in the background."""

from django.conf import settings
from django.utils.timesince import timesince
from kombu.exceptions import OperationalError

from foke_lti.site.celery import app
from foke_lti.site.limits import needed_roles
from foke_lti.site.operations import heartbeats
from foke_lti.site.operations.doctor.findings import Finding, Findings, cause
from foke_lti.site.operations.metrics import backlogs, failing_jobs


def broker() -> Findings:
    with app.connection_for_write() as connection:
        try:
            connection.ensure_connection(max_retries=0)
        except OperationalError as error:
            yield Finding("FAIL", f"It does not answer: {cause(error)}.", "Check REDIS_URL.")
            return
    if not settings.CELERY_BROKER_URL.startswith("filesystem:"):
        yield Finding("ok", "Redis answers.")
    else:
        yield Finding("ok", f"It is the embedded one, in {settings.FOKE_DATA_DIR}.")


def workers() -> Findings:
    for queue in backlogs():
        if queue.name not in needed_roles():
            continue
        running = _running(queue.name, f"foke worker {queue.name}")
        yield running
        if running.level == "ok" and queue.stalled and queue.oldest:
            text = f"A {queue.name} job has waited {timesince(queue.oldest)}, and none is running."
            mend = "Check that every process has the same REDIS_URL, then restart the worker."
            yield Finding("FAIL", text, mend)
    for name, count in failing_jobs().items():
        mend = "See why on the admin's Queues page. FOKE keeps trying."
        yield Finding("warn", f"{name} is failing ({count}).", mend)


def scheduler() -> Findings:
    yield _running("scheduler", "foke scheduler")


def _running(role: str, command: str) -> Finding:
    found = list(heartbeats.alive().filter(role=role))
    if not found:
        mend = "Start it, or “foke serve”. If it runs, its log says what it cannot reach."
        return Finding("FAIL", f"No “{command}” is at work.", mend)
    if apart := {each.host for each in found if each.digest != heartbeats.settings_digest()}:
        text = f"“{command}” on {', '.join(sorted(apart))} has other settings than this command."
        mend = "Give each the same FOKE_SECRET_KEY, FOKE_URL, REDIS_URL and FOKE_S3_BUCKET."
        return Finding("FAIL", text, mend)
    return Finding("ok", f"“{command}” runs on {', '.join(sorted({each.host for each in found}))}.")
