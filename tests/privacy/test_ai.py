"""With a model that records its prompts, every feature that can use the LLM is set going."""

from foke_lti.courses.annotation import tag_course
from foke_lti.courses.models import CachedAnalysis
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.models import Evidence
from foke_lti.tutor.hints import take_hint
from foke_lti.tutor.models import Draft, Hints
from tests.homework.support import hand_in, homework_in, run
from tests.privacy.support import Admin, also_in, sibling_of
from tests.support import course as small
from tests.support.people import Person

# All but the jobs on the LLM's queue, and those that only take time.
FIRST_HALVES = r"\.(tag_course|find|write_feedback|make_hints|draft_plainly)$"
ON_THE_LLM = r"\.(analyse_course|write|fit_to_student|draft_with_llm)$"


class Classroom:
    def __init__(self, course, llm):
        self.course, self.llm, self.admin = course, llm, Admin(course)
        self.teacher, self.student = Person(course, "teacher"), Person(course)
        self.homework, self.area = homework_in(course), course.concepts.get(name="Area")
        self.round = 0
        llm.reply = lambda _: "Nothing."

    def purposes_asked(self, meanwhile=lambda: None):
        """`meanwhile` happens when the LLM's jobs are owed and have not begun."""
        course, student = self.course, self.student
        self.round += 1
        self.llm.prompts.clear()
        for rows in (course.llm_uses, Draft.objects, CachedAnalysis.objects, OwedJob.objects):
            rows.all().delete()
        course.questions.update(analysed=False)
        tag_course.owe(course.id)
        self.teacher.post("drafts", {"concept": self.area.id})
        student.post("tutor", {"question": "How do I add fractions?"})
        student.answer(student.get("practise", self.area.id), small.WRONG)
        take_hint(Evidence.objects.latest("id"))
        hand_in(student, self.homework, f"{small.HALF_AN_ANSWER} {self.round}")
        run(FIRST_HALVES)
        meanwhile()
        run(ON_THE_LLM)
        assert Hints.objects.latest("id").steps
        assert self.homework.submissions.first().feedback
        assert "common denominator" in student.read("tutor")
        used = set(course.llm_uses.values_list("purpose", flat=True))
        assert bool(used) == bool(self.llm.prompts)
        return used


def test_whoever_says_no_nothing_is_asked(small_course, llm, settings):
    settings.FOKE_LLM_BUDGET = 10_000
    room = Classroom(small_course, llm)
    admin, teacher, student = room.admin, room.teacher, room.student
    assert room.purposes_asked() == {"tags", "drafts", "tutor", "feedback"}
    assert dict(admin.get("/admin/ai").context["totals"])["Tutor replies"] == 1

    assert not room.purposes_asked(lambda: admin.send("ai", to="off"))
    assert not room.purposes_asked()
    assert "outside language model" not in student.read("tutor")
    admin.send("ai", to="off", course=small_course.id)
    admin.send("ai", to="on")
    teacher.post("ai-use", {"to": "on"})
    assert "Your administrator has switched AI off" in teacher.read("ai-use")
    assert not room.purposes_asked()
    teacher.post("ai-use", {"to": "off"})
    admin.send("ai", to="on", course=small_course.id)
    assert not room.purposes_asked()
    teacher.post("ai-use", {"to": "on"})
    assert OwedJob.objects.filter(name__endswith="analyse_course").exists()

    elsewhere = also_in(sibling_of(small_course), student)
    assert room.purposes_asked(lambda: elsewhere.post("my-data", {"action": "decline"})) == {
        "tags",
        "drafts",
    }
    assert not any(small.HALF_AN_ANSWER in prompt for prompt in llm.prompts)
    assert "You have declined" in student.read("my-data")
    assert "outside service" in Person(small_course).read("my-data")
    student.post("my-data", {"action": "accept"})
    assert "outside language model" in student.read("tutor")
