"""A student's path, readings and practice, and the teacher's pacing, through their pages."""

from datetime import timedelta

import pytest
from django.utils import timezone

from foke_core.support.weights import NAMES
from foke_lti.learning import placement, retries
from foke_lti.learning.completion import report_completion
from foke_lti.learning.links import place
from foke_lti.learning.models import CheckCalibration, Evidence, FixedSupport, Link, Path, Profile
from foke_lti.learning.overnight import replan_idle
from foke_lti.learning.tracing import trace_member
from foke_lti.lms.models import Delivery
from tests.learning.mapped import mapped_course, planned
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def course():
    return mapped_course()


def main_step(page):
    return text_of(page.xpath("//section[@aria-label='Your next step']")[0])


def reply(student, page, word=None, **fields):
    (form,) = page.xpath("//form[.//fieldset]")
    if word:
        (choice,) = form.xpath(f".//label[normalize-space()='{word}']/input")
        fields[choice.name] = choice.get("value")
    data = dict(form.form_values()) | fields
    return student._page(student.client.post(form.action, data, follow=True))


def fix_support(course, **weights):
    fixed = {"weights": dict.fromkeys(NAMES, 0) | weights}
    FixedSupport.objects.update_or_create(topic_id=course.id_of["Algebra"], defaults=fixed)


def pace(teacher, name, *tree, **fields):
    id = teacher.course.id_of[name]
    data = {f"{id}-{field}": value for field, value in ({"state": ""} | fields).items()}
    return teacher.post("tree-pacing" if tree else "pacing", data, *tree)


def test_a_student_steers_their_path_while_the_workers_are_down(course):
    student, ids = Person(course), course.id_of
    assert "Read: Factoring" in main_step(planned(student))
    student.post("choose-step", {"dismiss": f"read {ids['Factoring']}"})
    assert "Read: Factoring" not in student.read("path")
    chosen = student.post("choose-step", {"choose": f"read {ids['Circles']}"})
    assert chosen["Location"] == student.visit.url("read", ids["Circles"])
    assert "Read: Circles" in main_step(student.get("path"))

    assert student.post("read", {"verdict": "fine"}, ids["Circles"]).status_code == 422
    for _ in range(2):
        student.post("read", {"verdict": "hard"}, ids["Circles"])
    assert [row.verdict for row in student.member.reading_feedback.all()] == ["hard"]
    assert "Read: Circles" not in student.read("path")
    assert "Read: Angles" in main_step(planned(student))

    student.post("choose-step", {"restore": ""})
    assert not student.member.step_choices.filter(chosen=False).exists()
    student.post("choose-step", {"choose": "read 0"})
    assert "Your path has changed" in student.read("path")


def test_paths_follow_what_the_teacher_pins_dates_and_holds_back(course):
    student, teacher, ids = Person(course), Person(course, "teacher"), course.id_of
    today = timezone.localdate()
    pace(teacher, "Geometry", state="pinned")
    assert "Angles. Your teacher has pinned it." in main_step(planned(student))

    pace(teacher, "Geometry", opens_on=today + timedelta(days=2))
    for page in (student.get("path"), planned(student), student.get("read", ids["Quadratics"])):
        assert not any(name in text_of(page) for name in ("Geometry", "Angles", "Circles"))
    pace(teacher, "Circles", ids["Geometry"], state="open", due_on=today)
    assert "Circles. Your teacher wants it learned by" in main_step(page := planned(student))
    assert "Angles" not in text_of(page)

    refused = pace(teacher, "Algebra", opens_on=today, due_on=today - timedelta(days=1))
    assert "before the day on which it opens" in refused.text
    assert "Check the year" in pace(teacher, "Algebra", due_on="0027-01-01").text
    assert course.paces.count() == 2

    course.lessons.update(is_open=False)
    teacher.post("pacing", {"lesson": course.lessons.first().id})
    assert [row.is_open for row in course.lessons.all()] == [True, False]


def test_a_goal_steers_the_path_unless_its_topics_are_held_back(course):
    student = Person(course)
    Profile.objects.create(member=student.member, goal="topic").topics.add(course.id_of["Geometry"])
    assert "You chose a goal that includes" in main_step(planned(student))
    pace(Person(course, "teacher"), "Geometry", state="held")
    assert "goal" not in main_step(planned(student))


def test_a_wrong_answer_can_be_tried_again_before_the_solution_shows(course):
    fix_support(course)
    student, factoring = Person(course), course.id_of["Factoring"]
    first = reply(student, student.get("practise", factoring), "no")
    assert "It is so because" not in text_of(first)
    assert "Change it first" in text_of(reply(student, first))
    retries.note_hints(student.member.evidence.get(), 2)
    second = reply(student, first, "nay")
    # Neither the first page nor its form gets round the try that is open.
    assert "It is so because" not in text_of(student.open(first.base_url))
    assert "Not this time" in text_of(reply(student, first, "yes"))
    assert "It is so because" in text_of(reply(student, second, "yes"))
    tries = student.member.evidence.order_by("id").values_list("score", "hints", "guess")
    assert list(tries) == [(0, 0, 1 / 4), (0, 2, 1 / 3), (1, 2, 1 / 2)]

    missed = reply(student, student.get("practise", factoring), "no")
    assert "The answer: yes" in text_of(reply(student, missed, reveal=""))
    reply(student, missed, "yes")
    assert student.member.evidence.count() == 4
    assert "You missed your last 2 questions on Factoring" in main_step(planned(student))


def test_practice_follows_the_stored_chances_and_a_skip(course):
    student, factoring = Person(course), course.id_of["Factoring"]
    planned(student)
    ids = list(course.questions.filter(tags__concept=factoring).order_by("id"))
    path = student.member.path
    assert {str(question.id) for question in ids} <= path.chances.keys()
    path.chances = {question.id: 0.99 for question in ids} | {ids[4].id: 0.7}
    path.save()
    asked = student.get("practise", factoring)
    assert "Is 4 so?" in text_of(asked)
    assert "Is 4 so?" not in text_of(student.open(asked.xpath("//a[.='Skip this one']/@href")[0]))


def test_each_support_weight_changes_the_reading_and_the_practice(course):
    factoring = course.id_of["Factoring"]

    def shown(**weights):
        fix_support(course, **weights)
        student = Person(course)
        reading, asked = (student.get(page, factoring) for page in ("read", "practise"))
        reply(student, asked, "yes")
        order = reading.xpath("//main//img/@alt | //main//p/text()")
        opened = " ".join(asked.xpath("//details[@open]/summary/text()"))
        return order, text_of(reading), text_of(asked), opened, student.member.evidence.get().hints

    def comes_first(order):
        return next(each for each in order if each.startswith(("The idea", "A sketch", "Example")))

    order, reading, asked, opened, hints = shown()
    assert (comes_first(order), opened, hints) == ("The idea.", "", 0)
    assert "Question 1 of 2" in asked
    order, _, _, opened, _ = shown(visuals=1)
    assert (comes_first(order), opened) == ("A sketch", "A figure from the lesson")
    order, _, _, opened, _ = shown(examples=1)
    assert (comes_first(order), opened) == ("Example: 2 and 2.", "A worked example")
    assert "Question 1 of 5" in shown(practice=1)[2]
    _, guided, hinted, opened, hints = shown(guidance=1)
    assert ("How to read" in guided, "Think positive" in hinted, hints) == (True, True, 1)
    _, cheered, urged, _, _ = shown(encouragement=1)
    assert ("Nobody takes in" in cheered, "Take your time" in urged) == (True, True)
    assert not any(words in reading + asked for words in ("How to", "Think", "Nobody", "Take your"))


def test_a_round_ends_with_the_next_step(course):
    fix_support(course)
    student, factoring = Person(course), course.id_of["Factoring"]
    for expected in ("Next question 2 of 2", "Your next step"):
        marked = student.client.post(*_right_answer(student, factoring))["Location"]
        planned(student)
        assert expected in text_of(student.open(marked))


def _right_answer(student, concept):
    (form,) = student.get("practise", concept).xpath("//form[.//fieldset]")
    (choice,) = form.xpath(".//label[normalize-space()='yes']/input")
    return form.action, dict(form.form_values()) | {choice.name: choice.get("value")}


def test_the_check_needs_no_worker_and_learns_from_the_class(course):
    place(Link(course=course, key="check", kind="check", title="Check"), points=None, due_at=None)
    pace(Person(course, "teacher"), "Circles", course.id_of["Geometry"], state="held")
    expert, beginner = Person(course), Person(course)
    for number in range(1, 4):
        assert f"{number} of 3" in text_of(asked := expert.get("check"))
        reply(expert, asked, "yes")
        reply(beginner, beginner.get("check"), unknown="")
    covered = Evidence.objects.values_list("member", "question__tags__concept__name").distinct()
    assert len(covered) == 6
    assert "Circles" not in {name for _, name in covered}
    assert "Read:" not in text_of(planned(expert))
    assert "You missed the opening check's question on Factoring" in main_step(planned(beginner))

    placement.calibrate_check.run(course.id)
    assert CheckCalibration.objects.get().fitted["weights"]
    course.questions.filter(evidence__isnull=False).update(is_open=False)
    assert "1 of 3" in Person(course).read("check")
    pace(Person(course, "teacher"), "Circles", course.id_of["Geometry"], state="open")
    assert "with 3 of 3 right" in expert.read("check")


def test_the_comment_waits_for_its_interval_and_for_a_pause(course):
    place(Link(course=course, key="path", kind="path", title="Path"), points=10, due_at=None)
    student, ago = Person(course), timezone.now() - timedelta(hours=13)

    def comment(concept=None):
        if concept:
            reply(student, student.get("practise", course.id_of[concept]), "no")
        planned(student)
        report_completion.run(student.member.id)
        return Delivery.objects.get().comment

    first = comment("Factoring")
    assert first.startswith("Your next steps:\n1. Read: Factoring. You missed your first")
    assert comment("Factoring") == first
    student.member.completions.update(commented_at=ago)
    assert comment() == first
    student.member.evidence.update(recorded_at=ago)
    assert "You missed your last 2" in comment()

    for planned_at, owed in ((ago, False), (ago - timedelta(days=1), True)):
        Path.objects.update(planned_at=planned_at)
        replan_idle()
        assert trace_member.owed(student.member.id).exists() == owed
