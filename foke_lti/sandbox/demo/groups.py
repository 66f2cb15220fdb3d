"""Two groups for the demo's class, and an assistant whom the teacher can limit to one."""

from foke_lti.courses.models import Course
from foke_lti.sandbox import api, models

NAMES = ["Monday lab", "Thursday lab"]


def make_groups(course: Course, in_lms: models.Course) -> None:
    students = list(course.students().order_by("id"))
    for number, name in enumerate(NAMES):
        course.groups.create(name=name).members.set(students[number :: len(NAMES)])
    api.Visitor().launch(api.enrol(in_lms, "Demo Assistant", api.Role.ASSISTANT))
