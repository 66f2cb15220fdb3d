from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.planning.completion import share_done
from foke_core.planning.path import KEPT, SHOWN, plan
from foke_core.planning.telling import record
from foke_core.planning.trees import next_tree
from foke_core.planning.values import (
    Choice,
    Elsewhere,
    Goal,
    Ranked,
    SetWork,
    Situation,
    Topic,
    Try,
)
from foke_core.tracing.mastery import Observation
from tests.support.mastery import trace

NOW = datetime(2027, 1, 4, tzinfo=UTC)
TODAY, DAY = NOW.date(), timedelta(days=1)


def topic(id, name, *scores, days_ago=1, **fields):
    at = NOW - days_ago * DAY
    mastery = trace([Observation(n, s, at) for n, s in enumerate(scores)]) if scores else None
    tries = [Try(s > 0.5, at, partly=0 < s < 1, question=n) for n, s in enumerate(scores)]
    usual = {"readable": True, "questions": 5, "askable": 5}
    return Topic(id, name, tries=tries, mastery=mastery, **usual | fields)


def steps(*topics, **facts):
    return plan(Situation(NOW, topics, **facts))


def titles(*topics, **facts):
    return [step.title for step in steps(*topics, **facts)]


COURSE = [topic(n, name) for n, name in enumerate(["Sums", "Area", "Volume", "Angles"])]


def test_a_shaky_basis_comes_before_what_is_due_this_week():
    factoring = topic(1, "Factoring", 0, 1, 0, 0, days_ago=3)
    quadratics = topic(2, "Quadratics", needs=(1,), due=TODAY + 3 * DAY)
    step = steps(topic(0, "Sums", 0), factoring, quadratics)[0]
    assert (step.title, step.then, step.answers_on) == ("Read: Factoring", ("Quadratics",), 1)
    assert step.reason == (
        "You missed 3 of your last 4 questions on Factoring, which Quadratics builds on. "
        "Your teacher wants Quadratics learned by 7 January."
    )


def test_each_source_can_decide_the_main_step_and_then_says_so():
    def main(*topics, **facts):
        step = steps(*(topics or COURSE), **facts)[0]
        return step.subject, step.reason.partition(". ")[2]

    assert main() == (0, "It comes next in your course.")
    assert main(*COURSE[:3], replace(COURSE[3], pinned=True)) == (3, "Your teacher has pinned it.")
    assert main(goal=Goal("topic", frozenset([2]))) == (2, "You chose a goal that includes it.")
    assert main(ranked=[Ranked(3, 0.95, "So it went."), Ranked(0, 0.2)]) == (3, "So it went.")
    assert main(peers={1: [True] * 9, 0: [False] * 9}) == (
        1,
        "9 of 9 students with answers like yours learned from reading about it.",
    )
    work = [SetWork(1, "Sheet 2", NOW + 3 * DAY, topics=frozenset([2]))]
    assert main(work=work) == (2, "“Sheet 2”, due on 7 January, needs it.")


def test_practice_that_is_within_reach_goes_first():
    both = Situation(NOW, [topic(n, f"T{n}", readable=False) for n in range(2)])
    assert plan(both, lambda _: {0: 0.6, 1: 0.7})[0].subject == 0
    assert plan(both, lambda _: {0: 0.1, 1: 0.7})[0].subject == 1


def test_too_few_peers_are_never_cited():
    assert "like yours" not in str(steps(*COURSE, peers={1: [True, True]}))


def test_an_exam_goes_to_the_weakest_and_catching_up_to_the_earliest():
    topics = [topic(0, "Sums"), topic(1, "Area", 1, 0, 1, 0), topic(2, "Volume", 0, 0, 0)]
    assert titles(*topics, goal=Goal("exam", by=TODAY + DAY))[0] == "Read: Volume"
    assert titles(*topics, goal=Goal("catch-up"))[0] == "Read: Sums"
    assert "exam" not in str(steps(*topics, goal=Goal("exam", by=TODAY - DAY)))


def test_a_far_date_does_not_skip_the_course():
    assert titles(*COURSE[:3], replace(COURSE[3], due=TODAY + 20 * DAY))[0] == "Read: Sums"


def test_the_next_tree_is_related_to_what_is_known_and_not_yet_known():
    topics = [topic(1, "Sums", *[1] * 6, tree=10), topic(2, "Art", tree=20)]
    topics.append(topic(3, "Series", tree=30))
    facts = {"trees": {10: "Arithmetic", 20: "Drawing", 30: "Analysis"}, "related": [(10, 30)]}
    assert next_tree(Situation(NOW, topics, **facts), [10, 20, 30]) == (30, 10)
    assert next_tree(Situation(NOW, COURSE), [0]) is None
    step = steps(*topics, **facts)[0]
    assert step.title == "Read: Series"
    assert step.reason.endswith("Arithmetic, which leads on to Analysis.")


def test_each_verdict_on_a_reading_leads_somewhere_else():
    def after(verdict):
        read = topic(2, "Volume", needs=(1,), read_at=NOW, verdict=verdict)
        return titles(topic(0, "Sums"), topic(1, "Area"), read)[0]

    assert after("hard") == "Read: Area"
    assert after("easy") == "Read: Sums"
    read = topic(2, "Volume", read_at=NOW, verdict="learned")
    assert titles(topic(0, "Sums"), read)[0] == "Practise: Volume"


@pytest.mark.parametrize(
    ("scores", "told"),
    [
        ([0.5], "got your first question partly right"),
        ([0.6, 1], "got most of the marks in your last 2 questions"),
        ([0.5, 0, 1], "lost half or more of the marks in 2 of your last 3 questions"),
        ([1, 1], "got your last 2 questions right"),
    ],
)
def test_partial_credit_is_called_neither_right_nor_missed(scores, told):
    assert record(topic(1, "Area", *scores)) == f"You {told} on Area"


def test_one_question_twice_is_not_called_two():
    twice = replace(topic(1, "Area", 0, 0), tries=[Try(False, NOW, question=7)] * 2)
    assert record(twice) == "You missed your last 2 attempts on Area"


def test_a_reason_claims_no_miss_and_no_progress_that_there_was_not():
    step = steps(topic(1, "Sums"), topic(2, "Area", 0, 0, needs=(1,), readable=False, askable=0))[0]
    assert step.reason.endswith("Area builds on. You missed your last 2 questions on Area.")

    facts = {"trees": {10: "Arithmetic", 30: "Analysis"}, "related": [(10, 30)]}
    asked = replace(topic(1, "Sums", 0, tree=10), tries=[Try(False, NOW, placing=True)])
    rest = [topic(2, "Area", tree=10), topic(3, "Series", tree=30)]
    assert "begun" not in str(steps(asked, *rest, **facts))
    put_off = [Choice("read", 2, False, NOW)]
    found = steps(topic(1, "Sums", *[1] * 6, tree=10), *rest, choices=put_off, **facts)
    assert "You have begun Arithmetic" in str(found)


def test_what_a_student_has_just_seen_is_not_the_next_step():
    missed = topic(1, "Area", 0, days_ago=0, read_at=NOW - timedelta(minutes=2))
    assert titles(missed, topic(2, "Volume"))[0] == "Practise: Area"
    assert titles(replace(missed, askable=0), topic(2, "Volume")) == ["Read: Volume"]


def test_what_the_check_found_known_is_only_confirmed():
    assert titles(replace(COURSE[0], placed=True), COURSE[1]) == ["Read: Area", "Practise: Sums"]


def test_a_beginner_starts_at_the_beginning_whatever_the_check_asked():
    missed = [replace(topic(n, f"T{n}", 0), tries=[Try(False, NOW, placing=True)]) for n in (5, 6)]
    assert titles(*COURSE, *missed)[0] == "Read: Sums"
    assert steps(*missed)[0].reason.startswith("You missed the opening check's question on T5.")


def test_one_slip_does_not_send_a_student_back_to_the_lesson():
    assert titles(topic(1, "Area", 1, 1, 1, 0)) == ["Practise: Area"]


def test_work_that_is_due_comes_first_and_other_work_and_the_lms_keep_a_place():
    topics = [topic(n, f"Topic {n}", 0) for n in range(9)]
    soon, late = SetWork(2, "Today", NOW), SetWork(1, "Next month", NOW + 30 * DAY)
    assert titles(*topics, work=[late, soon])[0] == "Today"
    quiz = Elsewhere(1, "Quiz", "https://lms.example/quiz", frozenset([8]), tried=True)
    assert {"Next month", "Go over: Quiz"} < set(
        titles(*topics, work=[late], elsewhere=[quiz])[:SHOWN]
    )


def test_what_is_known_comes_back_only_for_review():
    assert not titles(topic(1, "Area", *[1] * 6))
    step = steps(topic(1, "Area", *[1] * 6, days_ago=20))[0]
    assert step.title == "Review: Area"
    assert "The last was on 15 December" in step.reason


def test_a_choice_stands_and_a_dismissal_lapses():
    assert titles(*COURSE, choices=[Choice("read", 3, True, NOW)])[0] == "Read: Angles"
    assert "Read: Sums" not in titles(*COURSE, choices=[Choice("read", 0, False, NOW - DAY)])
    assert titles(*COURSE, choices=[Choice("read", 0, False, NOW - 4 * DAY)])[0] == "Read: Sums"


@st.composite
def some_topics(draw):
    return [
        topic(
            n,
            f"T{n}",
            *draw(st.lists(st.sampled_from([0, 0.5, 1]), max_size=6)),
            days_ago=draw(st.integers(0, 30)),
            tree=100 + n // 3,
            needs=tuple(draw(st.sets(st.integers(0, 9), max_size=2))),
            readable=draw(st.booleans()),
            askable=draw(st.integers(0, 2)),
            read_at=draw(st.sampled_from([None, NOW, NOW - 9 * DAY])),
            verdict=draw(st.sampled_from(["easy", "learned", "hard"])),
            placed=draw(st.booleans()),
            pinned=draw(st.booleans()),
            due=draw(st.sampled_from([None, TODAY - DAY, TODAY + DAY])),
        )
        for n in range(draw(st.integers(0, 8)))
    ]


@given(some_topics(), st.sampled_from([None, Goal("exam"), Goal("catch-up")]))
def test_every_step_can_be_taken_and_its_reason_is_true(topics, goal):
    found = steps(*topics, goal=goal, trees={100: "First", 101: "Second"})
    assert len({step.subject for step in found}) == len(found) <= KEPT
    for step in found:
        chosen, facts = topics[step.subject], step.reason.partition(". ")[0]
        assert chosen.readable if step.kind == "read" else chosen.askable
        assert chosen.name in facts
        assert chosen.id in step.names
        assert "{" not in str(step.also) + step.reason
        if "of your last" in facts:
            recent = [each.right for each in chosen.tries[-5:]]
            assert f"{recent.count('You got' in facts)} of your last {len(recent)}" in facts


def test_completion_counts_a_few_questions_on_each_concept():
    assert share_done([set(range(10)), {10}], set(range(10))) == 3 / 4
    assert share_done([], set()) == 0
