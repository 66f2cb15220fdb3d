import pytest

from tests.integration.classroom import Classroom, furnish, work
from tests.lms.conftest import no_delayed_answers

__all__ = ["no_delayed_answers", "room"]


@pytest.fixture
def room(school):
    room = Classroom(school)
    furnish(room.course)
    work()
    return room
