"""A course in the sandbox LMS, with practice, homework, a tutor and gradebook columns."""

import random
from queue import Queue

from django.db import transaction

from benchmarks.faults.people import Learner, Ledger, Teacher, Work
from benchmarks.lti.school import new_course
from benchmarks.service.material import furnish
from benchmarks.service.sizes import Shape
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Course, Role
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.integration.members import sync_roster
from foke_lti.learning.links import place
from foke_lti.learning.models import Link
from foke_lti.lms import outbox
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Site

HOMEWORKS, POINTS = 12, 100


def people_in(site: Site, students: int, port: int, ledger: Ledger) -> list[Learner | Teacher]:
    in_lms, context = new_course(site)
    for number in range(students):
        api.enrol(in_lms, f"Student {number}")
    course = Course.objects.get(context=context)
    sync_roster.function(course.id)
    with transaction.atomic():
        furnish(course, Shape("Faults", 3, 3, 0, 0, 0), random.Random(1))
        homeworks = [
            save_homework(
                new_homework(course),
                title=f"Homework {number}",
                prompt="Say how you checked your total.",
                reference="I counted the loaves again.",
                points=POINTS,
            )
            for number in range(HOMEWORKS)
        ]
        # The map and the tags are given.
        for job in (build_map, tag_course):
            job.owed(course.id).delete()
    path = Link(course=course, key="path", kind=Link.Kind.PATH, title="Path")
    for link in [path, *(homework.link for homework in homeworks)]:
        place(link, points=POINTS, due_at=None)
        assert link.column
        outbox.create_in_lms(link.column)

    pile: Queue[Work] = Queue()
    teacher = Teacher(port, course.members.get(role=Role.TEACHER), ledger, pile)
    return [teacher, *(Learner(port, each, ledger, pile, homeworks) for each in course.students())]
