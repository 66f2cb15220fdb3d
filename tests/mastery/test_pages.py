import pytest

from foke_lti.learning.models import Likeness, Profile
from foke_lti.learning.similar import similar
from foke_lti.learning.tracing import trace_member
from tests.mastery.school import School
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db


def test_student_and_teacher_see_the_same_mastery_and_its_answers(work):
    school = School(1, 6)
    student, teacher, concept = (
        Person(school.course),
        Person(school.course, "teacher"),
        school.concepts[0],
    )
    school.course.questions.filter(id=school.questions[4].id).update(is_open=False)
    for n, score in enumerate([1, 1, 1, 0, 0]):
        school.report(student.member, n, score, days_ago=60 - n, activity=f"Quiz {n}")
    school.report(student.member, 5, 1, hidden=True, activity="Exam")
    work()
    (address,) = teacher.get("student", student.member.id).xpath(
        "//*[contains(@class, 'meter')]/a/@href"
    )
    teacher.open(address)
    work()
    own, theirs = student.get("concept", concept.id), teacher.open(address)
    mastery = student.member.masteries.get()
    for page in (own, theirs):
        assert f"{mastery.value:.0%} Needs work Probably between {mastery.now.low:.0%}" in text_of(
            page
        )
        assert "It has faded by" in text_of(page)
        assert "Exam" not in text_of(page)
        heaviest = page.xpath("//section[h2='What weighed most']//li")
        assert ["Quiz 4" in text_of(heaviest[0]), "Quiz 3" in text_of(heaviest[1])] == [True, True]
        assert "These answers move it most" in text_of(page)
    assert "Is it 4?" in text_of(theirs)
    assert "Is it 4?" not in text_of(own)
    for private in own.xpath("//li[contains(., 'Quiz 4')]"):
        assert not {"Wrong", "lowers"} & set(text_of(private).split())


def test_a_student_sees_and_edits_their_profile(work):
    school = School()
    student, topic = Person(school.course), school.concepts[1]
    school.report(student.member, 0, 1, days_ago=14)
    school.report(student.member, 0, 1, key="again")
    work()
    page = student.get("profile")
    assert page.xpath("//dd/text()") == ["2", "2", "0", "1"]

    said = {"goal": "topic", "interests": "<b>chess</b>", "preferences": ["visuals", "examples"]}
    assert "Choose at least one topic" in text_of(student.submit(page, **said))
    foreign = School().concepts[0].id
    assert "Select a valid choice" in text_of(student.submit(page, **said, topics=foreign))
    refused = student.submit(page, **said, topics=topic.id, goal_date="0027-05-01")
    assert "Check the year" in text_of(refused)
    assert refused.forms[-1].fields["interests"] == "<b>chess</b>"
    assert not Profile.objects.exists()

    saved = student.submit(page, **said, topics=topic.id)
    profile = Profile.of(student.member)
    assert (profile.goal, profile.topic_ids(), profile.compared) == ("topic", [topic.id], True)
    assert (
        set(saved.forms[-1].fields["preferences"])
        == set(profile.preferences)
        == {"visuals", "examples"}
    )
    assert trace_member.owed(student.member.id).exists()
    student.post("profile", {"topics": topic.id})
    profile = Profile.of(student.member)
    assert (profile.goal, profile.topic_ids(), profile.interests) == ("", [], "")


def test_opting_out_of_comparison_works_at_once_and_both_ways():
    school = School()
    student, (other,) = Person(school.course), school.students(1)
    Likeness.objects.create(member=student.member, other=other, rank=0)
    Likeness.objects.create(member=other, other=student.member, rank=0)
    assert similar(other) == [student.member.id]
    student.post("profile", {})
    assert similar(other) == similar(student.member) == []
