"""Sets the demo up as its admin and teacher would, through real LTI launches."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from foke_core.formats.reading import read_file
from foke_lti.courses import bank, material
from foke_lti.courses.models import Course
from foke_lti.integration.members import sync_roster
from foke_lti.learning.links import set_open
from foke_lti.learning.models import Link
from foke_lti.lms import tickets
from foke_lti.lms.models import Institution
from foke_lti.sandbox import api
from foke_lti.sandbox.demo.groups import make_groups
from foke_lti.sandbox.demo.homework import hand_in_answers, set_homework
from foke_lti.sandbox.demo.pacing import pace_demo
from foke_lti.sandbox.demo.simulation import simulate_class
from foke_lti.sandbox.models import Enrolment, Site, Tool
from foke_lti.tutor.shared import share

SAMPLE = Path(__file__).parents[1] / "sample"
COLLEGE = "Sandbox College"
EMPTY_COURSE = "Your own course"


def arrange_demo() -> str:
    """Returns the address to open. What was done in an earlier run is kept."""
    sites = Site.objects.filter(name=COLLEGE)
    # The empty course is made last, so without it an earlier run was cut short.
    if tool := Tool.objects.filter(site__in=sites.filter(courses__title=EMPTY_COURSE)).first():
        if not tool.login_url.startswith(f"{settings.FOKE_URL}/"):
            raise ImproperlyConfigured(
                f"The demo in {settings.FOKE_DATA_DIR} was made for another port. "
                "Use that port, or another FOKE_DATA_DIR."
            )
    else:
        sites.delete()
        _arrange()
    return api.page_url()


def _arrange() -> None:
    site = api.create_site("moodle", name=COLLEGE)
    institution, _ = Institution.objects.get_or_create(name=COLLEGE)
    tool = api.register_tool(site, tickets.invitation_url(institution))
    in_lms = api.add_course(site, "Data and Chance with Python", label="DATA101")
    teacher = api.enrol(in_lms, "Demo Teacher", api.Role.TEACHER)
    student = api.enrol(in_lms, "Demo Student")
    names = (SAMPLE / "students.txt").read_text(encoding="utf-8").splitlines()
    simulated = [api.enrol(in_lms, name, simulated=True).person.lti_id for name in names]

    api.Visitor().launch(teacher)
    course = Course.objects.filter(
        context__registration__client_id=tool.client_id, context__lti_id=in_lms.lti_id
    ).latest("id")
    sync_roster.function(course.id)
    course.members.filter(user_id__in=simulated).update(is_simulated=True)
    make_groups(course, in_lms)
    bring_material(course)
    tasks = set_homework(course)
    _add_links(teacher, [homework.link for homework in tasks])
    hand_in_answers(tasks, simulate_class(course))
    pace_demo.owe(course.id)
    for path in sorted((SAMPLE / "shared").iterdir()):
        share(institution, path.name, path.read_bytes())

    empty = api.add_course(site, EMPTY_COURSE, label="NEW101")
    api.enrol(empty, teacher.person, api.Role.TEACHER)
    api.enrol(empty, student.person)


def bring_material(course: Course) -> None:
    files = [*sorted((SAMPLE / "lessons").iterdir()), SAMPLE / "questions.xml"]
    found = [read_file(path.name, path.read_bytes()) for path in files]
    material.save_lessons(course, [document for each in found for document in each.documents])
    bank.save_questions(course, [question for each in found for question in each.questions])
    material.open_lessons(course, course.lessons.all(), is_open=True)
    bank.open_questions(course, course.questions.all(), is_open=True)


def _add_links(teacher: Enrolment, homework: list[Link]) -> None:
    visitor = api.Visitor()
    visitor.start_deep_linking(teacher)
    visitor.submit(
        fields={
            "offer": ["path", "check", *(link.key for link in homework), "tutor"],
            "path-graded": "on",
        }
    )
    visitor.finish_deep_linking()
    for link in homework:
        link.refresh_from_db()
        set_open(link, is_open=True)
