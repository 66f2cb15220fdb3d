import pytest

from tests.map.support import LESSONS, Mapper


@pytest.fixture
def teacher(db):
    mapper = Mapper()
    mapper.teach(LESSONS)
    return mapper
