import random
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from foke_core.tracing.mastery import Level
from foke_lti.courses.models import Tag
from foke_lti.learning import tracing
from foke_lti.learning.evidence import record
from foke_lti.learning.models import Evidence, Mastery, Traced
from foke_lti.learning.overall import cells_of, concept_standings
from foke_lti.learning.summaries import summarise_class
from foke_lti.learning.tracing import update_mastery
from tests.mastery.school import School

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("seed", range(3))
def test_updating_step_by_step_equals_a_rebuild(seed):
    school, chance = School(3, 2), random.Random(seed)
    stepwise, rebuilt = members = school.students(2)
    days_ago = 40
    for step in range(25):
        changes = ["late", "regrade", "withdraw", "hide", "tag", "model", "kind"]
        event = chance.choice(["new"] * 5 + changes)
        question, score = chance.randrange(6), chance.choice([0, 0.4, 1])
        days_ago -= chance.choice([0, 0.1, 1.5])
        if event == "tag":
            tags = school.questions[question].tags
            tags.all().delete()
            for concept in chance.sample(school.concepts, chance.randrange(3)):
                tags.create(concept=concept, source="teacher")
        elif event == "kind":
            changed = school.course.questions.filter(id=school.questions[question].id)
            changed.update(is_activity=~F("is_activity"))
        elif event == "model":
            eases = {each.id: chance.uniform(0.2, 0.8) for each in school.questions}
            school.course.predictors.create(version=step, data=b"", eases=eases, answers=0)
        else:
            key = str(step if event in ("new", "late") else chance.randrange(step + 1))
            facts = {"days_ago": days_ago + 5 * (event == "late"), "hidden": event == "hide"}
            for member in members:
                school.report(
                    member, question, None if event == "withdraw" else score, key=key, **facts
                )
        if chance.random() < 0.7:
            update_mastery(stepwise)
            Traced.objects.filter(member=rebuilt).delete()
            stored = {row.concept_id: row.state for row in stepwise.masteries.all()}
            assert stored == update_mastery(rebuilt)


def test_only_what_changed_is_read_again(monkeypatch):
    school, read = School(), []
    concerned, other = school.students(2)
    for n in range(20):
        school.report(concerned, n % 6, 1, days_ago=60 - 2 * n, key=f"old {n}")
    school.report(other, 5, 1)
    update_mastery(concerned), update_mastery(other)
    observations = tracing.observations
    monkeypatch.setattr(
        tracing, "observations", lambda rows, *rest: read.extend(rows) or observations(rows, *rest)
    )

    def rows_read(member):
        read.clear()
        update_mastery(member)
        return len(read)

    school.report(concerned, 0, 0)
    assert rows_read(concerned) == 1
    school.questions[0].tags.create(concept=school.concepts[1], source="teacher")
    assert (rows_read(concerned), rows_read(other)) == (21, 0)


def test_tags_whose_ids_add_up_to_the_old_ones_are_still_noticed():
    school = School(2, 1)
    (member,) = school.students(1)
    school.report(member, 0, 1)
    school.report(member, 1, 1)
    update_mastery(member)
    total = sum(Tag.objects.values_list("id", flat=True))
    Tag.objects.all().delete()
    school.questions[0].tags.create(id=total, concept=school.concepts[1], source="teacher")
    assert list(update_mastery(member)) == [school.concepts[1].id]


def test_a_result_dated_in_the_future_does_not_outlast_a_right_answer():
    school = School()
    (member,) = school.students(1)
    school.report(member, 0, 0, days_ago=-1)
    school.now += timedelta(minutes=5)
    school.report(member, 1, 1)
    update_mastery(member)
    assert member.masteries.get().value > member.masteries.get().before


def test_a_rubric_weighs_as_one_activity_which_outweighs_one_question():
    school = School(1, 6)
    school.course.questions.exclude(id=school.questions[5].id).update(is_activity=True)
    whole, by_criteria, one_question = members = school.students(3)
    school.report(whole, 0, 0.9)
    record(
        Evidence.Source.HOMEWORK,
        [school.result(by_criteria, n, 0.9, share=0.25) for n in range(1, 5)],
    )
    school.report(one_question, 5, 0.9)
    for member in members:
        update_mastery(member)
    values = [member.masteries.get().value for member in members]
    assert values[0] == pytest.approx(values[1])
    assert values[0] > values[2] + 0.05


def test_the_class_page_counts_the_values_that_students_see():
    school = School(1, 3)
    fresh, stale, ancient, weak, new = members = school.students(5)
    for question in range(3):
        school.report(fresh, question, 1)
        school.report(stale, question, 1, days_ago=90)
        school.report(ancient, question, 1, days_ago=50_000)
        school.report(weak, question, 0)
    school.report(new, 0, 1)
    for member in members:
        update_mastery(member)
    rows = Mastery.objects.all()
    in_sql = dict(rows.values_list("id", Mastery.value_now()))
    assert in_sql == pytest.approx({row.id: row.value for row in rows})
    summarise_class.function(school.course.id)
    with CaptureQueriesContext(connection) as queries:
        (standing,) = concept_standings(school.course, school.course.students())
        cells = [cell for _, (cell,) in cells_of(members, school.concepts)]
    assert len(queries) == 3
    own = [member.masteries.get() for member in members]
    assert cells == [(round(100 * state.value), state.level) for state in own]
    expected = {Level.STRONG: 1, Level.LEARNING: 2, Level.WEAK: 1, Level.UNSURE: 1}
    assert standing.levels == expected
