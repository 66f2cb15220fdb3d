import json
import logging

import pytest
from celery import shared_task
from django.db import IntegrityError, transaction
from hypothesis import given
from hypothesis import strategies as st

from foke_lti.lms import transport
from foke_lti.lms.errors import LmsError
from foke_lti.lms.models import Institution
from foke_lti.site.operations.logs import JsonFormatter
from tests.lms.independent import serving

PRIVATE = "Lovelace"
logger = logging.getLogger("foke_lti.test")


@pytest.fixture
def lines(caplog):
    def read(name):
        """One logger's lines. What earlier tests left running may write others."""
        text = [JsonFormatter().format(record) for record in caplog.records]
        assert PRIVATE not in "".join(text)
        return [line for line in map(json.loads, text) if line["logger"] == name]

    return read


def test_a_database_error_keeps_its_kind_and_place_but_not_the_row(db, lines):
    Institution.objects.create(name=PRIVATE)
    try:
        with transaction.atomic():
            Institution.objects.create(name=PRIVATE)
    except IntegrityError:
        logger.exception("%s failed for %s.", "foke_lti.learning.tracing.trace", 7)
    (line,) = lines(logger.name)
    assert line["message"] == "foke_lti.learning.tracing.trace failed for 7."
    assert line["error"] == "django.db.utils.IntegrityError"
    assert f"  {__name__}:" in line["traceback"]
    assert "23505" in line["traceback"] or "SQLITE_CONSTRAINT_UNIQUE" in line["traceback"]


def test_a_failed_page_is_named_by_its_pattern(db, client, monkeypatch, lines):
    def fail(token, _):
        raise ValueError(token)

    monkeypatch.setattr("foke_lti.lms.tickets.peek", fail)
    client.raise_request_exception = False
    client.get(f"/admin/sign-in/{PRIVATE}?name={PRIVATE}")
    (line,) = lines("django.request")
    named = [line[key] for key in ("method", "route", "status", "error")]
    assert named == ["GET", "admin/sign-in/<slug:token>", 500, "ValueError"]


def test_an_lms_refusal_keeps_the_server_and_the_status(lines):
    routes = {f"/users/{PRIVATE}": lambda _: (404, {}, {"error": f"No user {PRIVATE}"})}
    with serving(routes) as server, pytest.raises(LmsError):
        transport.call("GET", f"{server.url}/users/{PRIVATE}?token={PRIVATE}")
    (line,) = lines(transport.__name__)
    assert line["message"] == f"GET {server.url} answered 404: '[withheld]'"


def test_celery_does_not_quote_a_failure(lines):
    @shared_task(name="foke_lti.test.fails")
    def fails():
        raise KeyError(PRIVATE)

    fails.apply()
    (line,) = lines("celery.app.trace")
    assert line["message"].startswith("Task foke_lti.test.fails")
    assert line["error"] == "KeyError"


def test_a_password_a_finished_message_and_a_wrong_call_leak_nothing():
    records = [
        ("celery.worker", "Cannot connect to %s", (f"redis://:{PRIVATE}@redis:6379/0",)),
        ("library", f"Could not parse {PRIVATE}", ()),
        ("py.warnings", f"/lib/reader.py:7: UserWarning: Could not parse {PRIVATE}", ()),
        ("foke_lti", ValueError(PRIVATE), ()),
        ("foke_lti", "%d rows", (PRIVATE,)),
        ("foke_lti", "%s", (FileNotFoundError(2, PRIVATE, PRIVATE),)),
    ]
    assert [message_of(*record) for record in records] == [
        "Cannot connect to redis://redis:6379",
        "[withheld]",
        "/lib/reader.py:7: UserWarning",
        "ValueError",
        "%d rows",
        "FileNotFoundError (No such file or directory)",
    ]


@given(st.text(), st.text(), st.sampled_from([str, ValueError, lambda text: {"a": [text]}]))
def test_no_text_among_the_arguments_is_logged(before, after, wrap):
    argument = wrap(f"{before}Ada {PRIVATE}{after}")
    assert PRIVATE not in message_of("foke_lti", "%s %r", (argument, argument))


def message_of(name, message, arguments):
    record = logging.LogRecord(name, logging.ERROR, __file__, 1, message, arguments, None)
    return json.loads(JsonFormatter().format(record))["message"]
