from datetime import timedelta

import lxml.html
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from foke_core.support.weights import NAMES
from foke_lti.courses.access import SECRET_HEADER
from foke_lti.learning.models import CourseSequencer, Evidence, SupportDecision
from foke_lti.learning.sequencing import fit_sequencers, rank_readings
from foke_lti.learning.support.decisions import support_for
from foke_lti.learning.support.training import train_all_support
from foke_lti.learning.tracing import trace_member
from tests.support import course as small
from tests.support.browser import PHONE, tab
from tests.support.people import Person, text_of


@pytest.fixture
def area(small_course):
    return small_course.concepts.get(name="Area")


def test_a_teacher_fixes_weights_and_a_student_rates_the_help(small_course, area, work):
    teacher, student = Person(small_course, "teacher"), Person(small_course)
    page = teacher.get("topic-support", area.parent_id)
    assert "No student has had help" in text_of(page)
    assert teacher.post("topic-support", {"visuals": "nan"}, area.parent_id).status_code == 422
    teacher.submit(page, visuals="0.8", practice="0.2")
    assert "Fixed 80%" in teacher.read("support")

    student.get("read", area.id)
    decision = support_for(student.member, area.id)
    assert student.member.support_decisions.get() == decision
    assert (decision.weights.visuals, decision.weights.practice) == (0.8, 0.2)
    assert (
        Person(small_course).post("rate-support", {"rating": "no"}, decision.id).status_code == 404
    )
    reply = student.client.post(
        student.visit.url("rate-support", decision.id), {"rating": "yes"}, HTTP_HX_REQUEST="true"
    )
    assert "Thank you" in text_of(lxml.html.fromstring(reply.text))
    assert "1 of 1" in teacher.read("support")
    train_all_support()
    work()
    assert f"{decision.probability:.2f}0.75" in teacher.read("topic-support", area.parent_id)
    assert {agent.topic for agent in small_course.support_agents.all()} == {None, area.parent}

    student.post("rate-support", {"rating": "frustrated"}, decision.id)
    calming = support_for(student.member, area.id)
    assert calming.state[2] == 1
    assert calming.weights.encouragement >= 0.45


def test_only_later_unaided_answers_are_rewarded(small_course, area, work):
    member, then = Person(small_course).member, timezone.now() - timedelta(days=3)
    decision = support_for(member, area.id)
    member.support_decisions.update(made_at=then)
    questions = list(small_course.questions.all())
    for question in questions:
        question.tags.update_or_create(concept=area)

    def answer(number, minutes, score, hints=0):
        Evidence.objects.create(
            member=member,
            question=questions[number],
            version=questions[number].version,
            key=f"{number} {minutes}",
            score=score,
            hints=hints,
            answered_at=then + timedelta(minutes=minutes),
        )

    def reward():
        train_all_support()
        work()
        decision.refresh_from_db()
        return decision.reward, decision.settled

    answer(0, 5, 1)  # in the sitting
    answer(0, 100, 1)  # whose answer the sitting showed
    answer(1, 110, 1, hints=1)
    assert reward() == (None, False)
    answer(2, 120, 0)
    assert reward() == (0, False)
    answer(3, 130, 1)
    answer(4, 140, 0.5)
    assert reward() == (0.5, True)


def test_a_topic_without_sittings_starts_from_the_others(small_course, area, work):
    member, rows = Person(small_course).member, []
    for number in range(300):
        examples = 0.2 + 0.6 * (number % 2)
        action = [examples if name == "examples" else 0.5 for name in NAMES]
        rows.append(
            SupportDecision(
                member=member,
                concept=area,
                number=number,
                state=[0.5, 0.5, 0.2],
                action=action,
                probability=1,
                made_at=timezone.now(),
                helpful=examples > 0.5,
            )
        )
    SupportDecision.objects.bulk_create(rows)
    train_all_support()
    work()
    page = Person(small_course, "teacher").get("support")
    fractions, shapes = (int(cell.text.strip("%")) for cell in page.xpath("(//tbody)[1]/tr/td[2]"))
    assert 60 < fractions <= shapes


def test_the_class_teaches_the_sequencer_an_order_that_the_course_lacks(small_course, work):
    adding, multiplying = small_course.concepts.filter(name__endswith="ing fractions")
    teacher, student = Person(small_course, "teacher"), Person(small_course)

    names = dict(small_course.concepts.values_list("id", "name"))

    def say(person, *steps):
        for concept, verdict in steps:
            person.member.reading_feedback.create(
                concept=concept, verdict=verdict, at=timezone.now()
            )

    def refit():
        fit_sequencers()
        work()
        # Readings that nobody has tried get a bonus, so they may come anywhere.
        said = list(student.member.reading_feedback.values_list("concept", "verdict"))
        ranked = rank_readings(student.member, names, said, strong=[])
        return [each for each in ranked if each.topic in (adding.id, multiplying.id)]

    steps = (adding, "hard"), (multiplying, "learned"), (adding, "learned")
    for _ in range(5):
        say(Person(small_course, is_test=True), *steps)
    assert refit() == []
    for _ in range(12):
        say(Person(small_course), *steps)
    assert refit()[0].topic == multiplying.id
    assert "from 36 answers" in teacher.read("support")

    fitted = CourseSequencer.objects.get().fitted_at
    say(student, (multiplying, "learned"))
    best = refit()[0]
    assert CourseSequencer.objects.get().fitted_at == fitted
    assert (best.topic, best.chance > 0.8) == (adding.id, True)
    assert "Multiplying fractions. Of 12 students who read this after that, 12 said" in best.reason

    del names[multiplying.id]
    assert [(each.topic, each.reason) for each in refit()] == [(adding.id, "")]

    small_course.lessons.filter(concepts=adding).update(is_open=False)
    trace_member.owe(student.member.id)
    trace_member.run(student.member.id)
    assert "fractions" not in str([s for s in student.member.path.steps if s["kind"] == "read"])


def test_a_rating_swaps_only_itself_in_a_frame(browser, foke_url, small_course, area, work):
    student = Person(small_course)
    student.answer(student.get("practise", area.id), small.WRONG)
    work()
    address = f"{student.visit.url('answer', student.member.evidence.get().id)}?concept={area.id}"
    with tab(browser, PHONE) as page:
        headers = {SECRET_HEADER: student.visit.secret}
        page.route("**/visit/**", lambda route: route.continue_(headers=headers), times=1)
        page.goto(foke_url + address)
        page.get_by_role("button", name="Yes", exact=True).click()
        page.get_by_text("Your rating shapes").wait_for()
        page.get_by_role("button", name="I feel frustrated").click()
        page.get_by_text("A short break").wait_for()
        expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert student.member.support_decisions.filter(helpful=True).get().frustrated_at
