from datetime import timedelta

import numpy as np
import pytest

from foke_lti.courses.models import Prerequisite
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.checkups import check_course, check_courses
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Checkup, Evidence, Forecast, Predictor
from foke_lti.learning.predictions import chances
from foke_lti.learning.serving import serving
from foke_lti.learning.similar import similar
from foke_lti.learning.tracing import update_mastery
from tests.mastery.school import School
from tests.support.people import Person, text_of

pytestmark = pytest.mark.django_db
MISKEYED = 3


def taught(students=40):
    """Two weeks on 24 questions. Even ones are easy, and concept 5 goes as concept 1 went."""
    school, chance, results = School(6, 4), np.random.default_rng(0), []
    members = school.students(students)
    for number, member in enumerate(members):
        ability, knack = chance.normal(0, 1.5), chance.choice([-2.5, 2.5])
        for n in range(24):
            odds = ability + (1.5 if n % 2 == 0 else -1) + knack * (n // 4 in (1, 5))
            right = ability < -0.5 if n == MISKEYED else chance.logistic() < odds
            # Half the class goes backwards, so that the first week covers every question.
            days_ago = 0.6 * (n if number % 2 else 23 - n)
            given = "Yes" if right else "Maybe"
            results.append(school.result(member, n, float(right), days_ago=days_ago, given=given))
    record(Evidence.Source.API, results)
    OwedJob.objects.all().delete()
    return school, members


def test_a_class_is_checked_learned_from_and_reported_on():
    school, members = taught(60)
    course, first = school.course, members[0]
    teacher, newcomer = Person(course, "teacher"), Person(course).member
    before = update_mastery(first)
    assert "Checking the latest answers" in teacher.read("trust")
    check_course.run(course.id)

    page = teacher.get("trust")
    assert "Version 2 of this course's model" in text_of(page)
    rows = page.xpath("//tbody/tr")
    assert len(page.xpath("//svg//circle")) == len(rows) > 2
    assert sum(int(row[1].text) for row in rows) == 60 * 12
    assert Checkup.objects.get().match["ordered"] > 0.75
    (doubted,) = page.xpath("//li[contains(., 'Check the answer key')]")
    assert "answered “Maybe”" in text_of(doubted)
    assert doubted.xpath(".//a/@href") == [teacher.visit.url("question", school.questions[3].id)]

    easy, hard = chances(newcomer, [school.questions[0].id, school.questions[1].id]).values()
    assert easy > hard + 0.15
    assert update_mastery(first) != before
    assert len(similar(first)) == 20
    course.members.filter(id=similar(first)[0]).delete()
    assert len(similar(first)) == 19

    proposals = teacher.get("map-proposed")
    assert "“Concept 5” builds on “Concept 1” From 60 students' answers" in text_of(proposals)
    assert not Prerequisite.objects.exists()
    teacher.submit(proposals, accept="link prerequisite c1 c5")
    assert Prerequisite.objects.filter(before__key="c1", after__key="c5", by_teacher=True).exists()
    assert "“Concept 1”" not in " ".join(teacher.get("map-proposed").xpath("//li//strong/text()"))


def test_forecasts_stand_and_a_challenger_that_is_no_better_does_not_serve():
    school, members = taught()
    course = school.course
    update_mastery(members[-1])
    check_courses()
    check_course.run(course.id)
    versions = list(course.predictors.values_list("version", flat=True))
    forecasts, match = set(Forecast.objects.values_list()), Checkup.objects.get().match
    check_courses()
    assert not check_course.owed(course.id).exists()

    # The model has learned from this answer, so the regrade must not be forecast by it.
    old = members[1].evidence.get(key="q0")
    school.report(members[1], 0, old.score, given="Regraded")
    long_ago = school.now - timedelta(days=2)
    Checkup.objects.update(contested_at=long_ago, contested_answers=40 * 24 - 1)
    check_course.function(course.id)
    checkup = Checkup.objects.get()
    assert (checkup.contest["won"], checkup.contested_at > long_ago) == (False, True)
    assert list(course.predictors.values_list("version", flat=True)) == versions != []
    assert set(Forecast.objects.values_list()) == forecasts
    assert checkup.match["predicted"] == pytest.approx(match["predicted"])


def test_a_damaged_model_gives_way_to_the_priors():
    school = School()
    (member,) = school.students(1)
    asked = [school.questions[0].id]
    priors = chances(member, asked)
    Predictor.objects.create(course=school.course, version=1, data=b"\x80", eases={}, answers=0)
    assert chances(member, asked) == priors


def test_versions_that_cannot_be_read_are_replaced_at_the_next_check():
    school, _ = taught()
    course = school.course
    check_course.function(course.id)
    course.predictors.update(data=b"of another format", fitted_at=school.now)
    assert serving(course.id).is_unreadable
    check_course.function(course.id)
    assert course.predictors.get().answers == 40 * 24
    assert not serving(course.id).is_unreadable


def test_results_that_come_again_under_new_keys_do_not_flatter_the_model():
    school, _ = taught()
    check_course.function(school.course.id)
    fair = Checkup.objects.get().match["ordered"]
    again = [
        Result(row.member_id, row.question, f"pulled {row.key}", row.score, row.answered_at)
        for row in Evidence.objects.select_related("question")
    ]
    Evidence.objects.update(superseded=True)
    record(Evidence.Source.API, again)
    check_course.function(school.course.id)
    assert Checkup.objects.get().match["ordered"] == pytest.approx(fair, abs=0.03)


@pytest.mark.parametrize("students", [0, 1, 7])
def test_a_tiny_class_is_told_that_it_is_too_early(students):
    school = School(2, 3)
    for member in school.students(students):
        record(Evidence.Source.API, [school.result(member, n, 1) for n in range(6)])
    teacher = Person(school.course, "teacher")
    teacher.post("trust", {})
    check_course.run(school.course.id)
    assert ("Too early to say" if students else "no answers") in teacher.read("trust")
