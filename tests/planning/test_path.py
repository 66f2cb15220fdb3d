from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.planning import check
from foke_core.planning.completion import share_done
from foke_core.planning.path import STEPS, plan
from foke_core.planning.values import SetWork, Topic
from foke_core.tracing.mastery import Observation, trace

NOW = datetime(2027, 1, 4, tzinfo=UTC)


def topic(id, name, *scores, days_ago=1, readable=True, questions=5, **fields):
    at = NOW - timedelta(days=days_ago)
    mastery = trace(Observation(n, s, at) for n, s in enumerate(scores)) if scores else None
    return Topic(
        id,
        name,
        readable=readable,
        questions=questions,
        unsolved=questions,
        mastery=mastery,
        **fields,
    )


def test_a_shaky_basis_comes_before_what_builds_on_it():
    topics = [
        topic(1, "Factoring", 0, 1, 0, 0, days_ago=3),
        topic(2, "Quadratics", 0, needs=(1,)),
    ]
    step = plan(topics, [], NOW)[0]
    assert step.title == "Read: Factoring"
    assert step.reason.startswith(
        "You missed 3 of your last 4 questions on Factoring, which Quadratics builds on."
    )


def test_a_reading_is_followed_by_practice():
    assert plan([topic(1, "Area", 0, read_at=NOW)], [], NOW)[0].title == "Practise: Area"


def test_what_a_student_has_just_seen_is_not_the_next_step():
    just_read = NOW - timedelta(minutes=2)
    missed = topic(1, "Area", 0, days_ago=0, read_at=just_read)
    assert plan([missed], [], NOW)[0].title == "Practise: Area"
    only_one = topic(1, "Area", 0, days_ago=0, read_at=just_read, questions=1)
    titles = [step.title for step in plan([only_one, topic(2, "Volume")], [], NOW)]
    assert titles == ["Read: Volume", "Practise: Area"]


def test_work_that_is_due_comes_first_and_other_work_keeps_a_place():
    topics = [topic(n, f"Topic {n}", 0) for n in range(9)]
    work = [SetWork(1, "Next month", NOW + timedelta(days=30)), SetWork(2, "Today", NOW)]
    titles = [step.title for step in plan(topics, work, NOW)]
    assert (titles[0], titles[-1]) == ("Today", "Next month")


def test_what_is_known_comes_back_only_for_review():
    assert plan([topic(1, "Area", 1, 1, 1)], [], NOW) == []
    (step,) = plan([topic(1, "Area", 1, 1, 1, days_ago=20)], [], NOW)
    assert step.reason == "You last answered on Area 20 days ago."


@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from([0, 0.5, 1]), max_size=6),
            st.booleans(),
            st.integers(0, 2),
            st.integers(0, 30),
        ),
        max_size=8,
    )
)
def test_every_step_can_be_taken_and_has_a_reason(rows):
    topics = [
        topic(n, f"T{n}", *scores, readable=read, questions=count, days_ago=days, needs=(n - 1,))
        for n, (scores, read, count, days) in enumerate(rows)
    ]
    steps = plan(topics, [], NOW)
    assert len({step.subject for step in steps}) == len(steps) <= STEPS
    for step in steps:
        chosen = topics[step.subject]
        assert chosen.readable if step.kind == "read" else chosen.questions
        assert step.reason


@pytest.mark.parametrize("known", [0, 7, 20, 31])
def test_the_opening_check_closes_in_on_how_far_a_student_has_come(known):
    outcomes = {}
    for _ in range(check.LENGTH):
        asked = check.next_concept(range(32), outcomes)
        outcomes[asked] = asked < known
    assert min(concept for concept, right in outcomes.items() if not right) == known


def test_completion_counts_a_few_questions_on_each_concept():
    assert share_done([set(range(10)), {10}], set(range(10))) == 3 / 4
    assert share_done([], set()) == 0
