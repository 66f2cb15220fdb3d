import pytest
from django.test.testcases import QuietWSGIRequestHandler

from tests.connectors.campus import Campus


@pytest.fixture
def campus(school):
    """Connected by its admin, and switched on by its teacher."""
    campus = Campus(school)
    assert "FOKE can read “Algebra”" in campus.connect()
    campus.press("sync")
    return campus


@pytest.fixture(autouse=True)
def prompt_server(monkeypatch):
    """Django's test server would hold back each answer on a kept connection for 40 ms."""
    monkeypatch.setattr(QuietWSGIRequestHandler, "disable_nagle_algorithm", True)
