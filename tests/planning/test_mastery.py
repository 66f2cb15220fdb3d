from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from foke_core.tracing.mastery import Level, Observation, trace

START = datetime(2027, 1, 4, tzinfo=UTC)
histories = st.lists(
    st.builds(
        Observation,
        question=st.integers(0, 5),
        score=st.floats(0, 1),
        at=st.integers(0, 2000).map(lambda hours: START + timedelta(hours=hours)),
        guess=st.sampled_from([0, 0.25, 0.5]),
    ),
    min_size=1,
    max_size=40,
).map(lambda answers: sorted(answers, key=lambda answer: answer.at))


def run(*scores, same_question=False, guess=0):
    return trace(
        Observation(0 if same_question else n, score, START + timedelta(minutes=n), guess)
        for n, score in enumerate(scores)
    )


@given(histories)
def test_a_right_answer_never_lowers_mastery_and_a_wrong_one_never_raises_it(history):
    before = trace(history).value
    right, wrong = (trace([*history, Observation("new", s, history[-1].at)]) for s in (1, 0))
    assert 0 < wrong.value <= before <= right.value < 1
    assert right.before == wrong.before == before


def test_levels_wait_for_evidence():
    assert [run(*scores).level for scores in ([1], [1, 1, 1], [0, 0])] == [
        Level.UNSURE,
        Level.STRONG,
        Level.WEAK,
    ]


def test_recent_answers_weigh_most():
    assert run(0, 0, 0, 1, 1, 1).value > 0.5 > run(1, 1, 1, 0, 0, 0).value


def test_repeats_and_lucky_guesses_prove_less():
    assert run(0, 1, 1, same_question=True).value < run(0, 1, 1).value
    assert run(1, 1, guess=0.5).value < run(1, 1).value
