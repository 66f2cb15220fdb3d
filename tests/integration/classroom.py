"""A sandbox course with a little content, used through FOKE's real launches and pages."""

from urllib.parse import urlsplit

from foke_core.content.document import Document, Section
from foke_core.content.question import Answer, Part, Question
from foke_lti.courses import bank, material
from foke_lti.courses.access import SECRET_FIELD
from foke_lti.courses.models import Visit
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.jobs.models import OwedJob
from foke_lti.sandbox import api
from foke_lti.sandbox.visitor import find, visible_text
from tests.support.jobs import run_owed

# The jobs that need no model. The others have their own tests.
QUICK_JOBS = (
    r"^foke_lti\.(lms|integration\.(members|copying))\."
    r"|\.(trace_member|trace_class|report_completion|pass_on_all)$"
)


def work():
    run_owed(QUICK_JOBS)


def question(key, text="Which?"):
    answers = [Answer(text="Yes", credit=1), Answer(text="No", credit=0)]
    parts = [Part(kind="one", answers=answers)]
    return Question(key=key, name=key, type="single-choice", text=text, parts=parts)


def lesson(name, text="Add them up."):
    return Document(name=name, title=name, sections=[Section(heading="Mean", level=1, html=text)])


def furnish(course):
    """An open lesson, two concepts with an open question each, and a homework."""
    material.save_lessons(course, [lesson("week-1.md")])
    material.open_lessons(course, course.lessons.all(), is_open=True)
    questions = bank.save_questions(course, [question("mean"), question("spread")])
    bank.open_questions(course, course.questions.all(), is_open=True)
    for key, row in questions.items():
        concept = course.concepts.create(key=key, name=key.title(), lesson=course.lessons.get())
        row.tags.create(concept=concept, source="teacher")
    task = {"title": "Essay", "prompt": "Why?", "reference": "Because.", "points": 10}
    save_homework(new_homework(course), **task)
    OwedJob.objects.exclude(name__regex=QUICK_JOBS).delete()


class Tab(api.Visitor):
    """Someone's browser after a launch."""

    def __init__(self, enrolment=None, activity=None):
        super().__init__()
        if enrolment:
            self.launch(enrolment, activity)
            assert self.page.ok, self.text

    @property
    def visit(self):
        return Visit.objects.get(id=urlsplit(self.page.url).path.split("/")[2])

    @property
    def text(self):
        return visible_text(self.page)

    def is_at(self, name, *arguments):
        return self.page.ok and urlsplit(self.page.url).path == self.visit.url(name, *arguments)

    def open(self, name, *arguments):
        self.get(self.visit.url(name, *arguments))
        return self.text

    def press(self, label, fields=None):
        """Sends the form of the first button with these words."""
        button = f"button[contains(., '{label}')]"
        found = find(self.page, f"//{button}")
        assert found, self.text
        own = {name: found[0].get("value", "")} if (name := found[0].get("name")) else {}
        self.submit(f"//form[.//{button}]", own | (fields or {}))
        return self.text

    def post(self, fields, name, *arguments):
        """Without a form, as from a page that has gone stale."""
        visit = self.visit
        url = self.page.url.partition("/visit/")[0] + visit.url(name, *arguments)
        return self.request("POST", url, data={SECRET_FIELD: visit.secret, **fields})

    def answer(self):
        """The question on the page, with its first choice."""
        choice = find(self.page, "//input[@type='radio']")[0]
        self.submit("//form[.//*[@name='asking']]", {choice.name: choice.get("value")})
        assert self.page.ok, self.text


class Classroom:
    def __init__(self, school):
        self.school, self.teacher, self.student = school, school.teacher, school.student
        self.tab = Tab(school.teacher)
        self.course = self.tab.visit.course

    @property
    def essay(self):
        return self.course.links.get(title="Essay")

    @property
    def activities(self):
        return {activity.title: activity for activity in self.school.course.activities.all()}

    def enrol(self, name, role="student"):
        return api.enrol(self.school.course, name, role)

    def member(self, enrolment):
        return self.course.members.get(user_id=enrolment.person.lti_id)

    def pick(self, *offers, publish=True, **fields):
        self.school.deep_link(
            lambda picker: picker.submit(fields={"offer": offers, **fields}), publish=publish
        )
        return self.activities

    def sync(self):
        self.tab.open("roster")
        self.tab.press("Update from the course")
        work()
        return self.tab.open("roster")

    def hand_in(self, enrolment, activity, text="It balances."):
        tab = Tab(enrolment, activity)
        tab.submit("//form[.//textarea]", {"text": text})
        assert tab.page.ok, tab.text
        return tab

    def release(self, enrolment, mark):
        self.tab.open("submission", self.essay.id, self.member(enrolment).id)
        self.tab.press("Release", {"mark": mark, "comment": "Good."})
        assert self.tab.page.ok, self.tab.text
        work()
