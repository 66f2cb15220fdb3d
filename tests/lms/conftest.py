import pytest
from django.core.servers.basehttp import WSGIRequestHandler

from foke_lti.lms import service
from tests.lms.book import Book
from tests.lms.independent import Platform, serving
from tests.lms.urls import LAUNCHES


@pytest.fixture(autouse=True)
def recording_handler(settings, monkeypatch):
    settings.ROOT_URLCONF = "tests.lms.urls"
    monkeypatch.setattr(service, "PAGE_WAITS", (0, 0))
    LAUNCHES.clear()


@pytest.fixture
def platform(db, client):
    routes = {}
    with serving(routes) as server:
        yield Platform(client=client, server=server, routes=routes)


@pytest.fixture
def book(school, work):
    return Book(school, work)


@pytest.fixture(autouse=True)
def no_delayed_answers(monkeypatch):
    """Django's test server otherwise adds 40 ms to each call on a kept connection."""
    monkeypatch.setattr(WSGIRequestHandler, "disable_nagle_algorithm", True)
