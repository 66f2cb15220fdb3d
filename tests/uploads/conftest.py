import pytest

from tests.support.people import new_course
from tests.uploads.teacher import Teacher


@pytest.fixture
def teacher(db):
    course = new_course()
    for number, (name, email) in enumerate([("Léa Un", "One"), ("Kim Two", "two")], 501):
        course.members.create(
            user_id=f"user-{number}",
            role="student",
            name=name,
            email=f"{email}@example.edu",
            custom={"canvas_user_id": str(number)},
        )
    return Teacher(course)
