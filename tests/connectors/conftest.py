import pytest

from tests.connectors.campus import Campus


@pytest.fixture
def campus(school):
    """Connected by its admin, and switched on by its teacher."""
    campus = Campus(school)
    assert "FOKE can read “Algebra”" in campus.connect()
    campus.press("sync")
    return campus
