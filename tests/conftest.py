from contextlib import nullcontext

import pytest
from django.conf import settings
from django.utils import translation
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect

from tests.support import services
from tests.support.browser import chromium

pytest_plugins = ["tests.support.people", "tests.support.sandbox"]

hypothesis_settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None)
hypothesis_settings.load_profile("quick")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Starts PostgreSQL when the first test asks for the database."""
    port = settings.POSTGRES_PORT
    with services.postgres(port) if port else nullcontext():
        yield


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language on the thread that served it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _broker_untried(monkeypatch):
    """After a failure, a process sends nothing for a few seconds."""
    monkeypatch.setattr("foke_lti.jobs.owed._unreachable_until", 0.0)


@pytest.fixture(autouse=True)
def _same_ids(request):
    """Models seed themselves and hold students back by id. Earlier tests must not move those."""
    if "db" in request.fixturenames or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        services.restart_ids("courses_member", "courses_concept", "courses_question")


@pytest.fixture
def work():
    """Call it to run every job that is due, as a worker would, until none is left."""
    from foke_lti.site.celery import app
    from tests.support.jobs import run_owed

    app.loader.import_default_modules()
    return run_owed


@pytest.fixture(scope="module")
def browser():
    """Chromium, with third-party cookies blocked. Open pages with `tests.support.browser.tab`."""
    if not services.chromium_path():
        pytest.skip("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, chromium() as running:
        # Playwright's event loop shares the test's thread, where Django would refuse the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # Playwright's own five seconds are too few on a busy machine.
        expect.set_options(timeout=30_000)
        yield running


def pytest_addoption(parser):
    help = "fail unless PostgreSQL, Redis, Chromium, bubblewrap and gettext are all installed"
    parser.addoption("--leave-nothing-out", action="store_true", help=help)


def pytest_sessionstart(session):
    if session.config.getoption("--leave-nothing-out") and services.missing():
        raise pytest.UsageError(f"Not installed: {', '.join(services.missing())}")


def pytest_terminal_summary(terminalreporter):
    for name in services.missing():
        terminalreporter.write_line(f"Left out, because it is not installed: {name}")
