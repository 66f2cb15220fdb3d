import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from foke_core.annotation.values import QuestionText
from foke_core.tracing import storage
from foke_core.tracing.difficulty import Calibration
from foke_core.tracing.irt import Rehearsal
from foke_core.tracing.learners import Trees
from foke_core.tracing.log import Log
from foke_core.tracing.measures import auc, calibration_error, losses
from foke_core.tracing.selection import SERVING, contest, held_back
from foke_core.tracing.tracers import TRACERS, fit
from foke_core.tracing.traits import traits_of
from foke_core.tracing.values import Answer, Question
from tests.tracing.simulated import QUESTIONS, fitted, replayed, students

each_tracer = pytest.mark.parametrize("name", TRACERS)


@each_tracer
def test_a_fitted_tracer_beats_its_priors_and_is_calibrated(name):
    outcomes, chances = replayed(fitted(name), students(60, seed=2))
    _, priors = replayed(fit([], {}, name), students(60, seed=2))
    assert auc(outcomes, chances) > auc(outcomes, priors) + 0.05
    assert calibration_error(outcomes, chances) < 0.04


@each_tracer
def test_shuffled_labels_cannot_be_predicted(name):
    histories = students(90, seed=3)
    scores = iter(np.random.default_rng(0).permutation([a.score for h in histories for a in h]))
    shuffled = [[answer._replace(score=next(scores)) for answer in one] for one in histories]
    tracer = fit(shuffled[:35], QUESTIONS, name)
    assert auc(*replayed(tracer, shuffled[35:])) == pytest.approx(0.5, abs=0.03)


@each_tracer
def test_an_answer_changes_only_its_own_students_later_predictions(name):
    history, other = students(2, seed=4, length=110)
    before, others = fitted(name).replay([history, other], QUESTIONS)
    for place in (0, 1, 30, 47, 48, 49, 96, 108):
        changed = history.copy()
        changed[place] = history[place]._replace(score=1 - history[place].score)
        after, others_after = fitted(name).replay([changed, other], QUESTIONS)
        assert after[: place + 1] == pytest.approx(before[: place + 1], abs=1e-7)
        assert after[place + 1] != before[place + 1]
        assert others_after == pytest.approx(others, abs=1e-7)


@each_tracer
@pytest.mark.parametrize("length", [0, 1, 48, 55])
def test_a_prediction_is_what_the_replay_later_shows(name, length):
    [history] = students(1, seed=5)
    following = history[length]
    asked = [3, "new", following.question, following.question]
    chances = fitted(name).predict(history[:length], asked, QUESTIONS, following.at)
    [replay] = fitted(name).replay([history], QUESTIONS)
    assert chances[2:] == pytest.approx(replay[length], abs=1e-5)


def test_a_training_answer_reaches_its_own_ease_only_through_the_shared_settings(monkeypatch):
    """Those are the abilities, the effects of practice and the variances, fitted to all rows."""
    own, *others = students(8, seed=6)
    opposite = [answer._replace(score=1 - answer.score) for answer in own]
    log, flipped = (Log([history, *others], QUESTIONS) for history in (own, opposite))
    before, settled = np.array(Rehearsal(log).ease), Calibration(log)
    settled.log = flipped
    monkeypatch.setattr("foke_core.tracing.irt.Calibration", lambda _: settled)
    moved = np.abs(np.array(Rehearsal(flipped).ease) - before)
    assert not moved[:, log.student == 0].any()
    assert moved[0, log.student != 0].mean() > 0.1


@each_tracer
@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_new_course_gets_sensible_predictions(name, count):
    tracer = fit(students(count, seed=7, length=12), QUESTIONS, name)
    right, wrong = ([Answer(q, score) for q in (1, 5, 9)] for score in (1, 0))
    chances = [tracer.predict(history, [13, 2], QUESTIONS) for history in (wrong, [], right)]
    assert 0.05 < chances[0][0] < chances[1][0] < chances[2][0] < 0.95
    assert chances[2][0] - chances[1][0] > chances[2][1] - chances[1][1] > 0
    outcomes, chances = replayed(tracer, students(20, seed=8))
    assert losses(outcomes, chances).mean() < 0.65


def test_partial_credit_and_weaker_evidence_count_in_proportion():
    answers = [Answer(1, 0), Answer(1, 0.5), Answer(1, 1, weight=0.3), Answer(1, 1)]
    chances = [fit([], {}).predict([answer], [5], QUESTIONS)[0] for answer in answers]
    assert all(np.diff(chances) > 0)
    graded = fit([[Answer(q, 0.8) for q in range(10)] for _ in range(30)], QUESTIONS)
    assert graded.predict([Answer(0, 0.8)], [1], QUESTIONS) == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize("name", ["auto", "gaskt"])
@pytest.mark.parametrize("source", ["vector", "traits"])
def test_a_question_nobody_answered_borrows_from_those_like_it(name, source):
    def question(key):
        text = f"{['Name the capital of land', 'Prove by induction claim'][key % 2]} {key}"
        if source == "traits":
            return Question(["one"], traits=traits_of(QuestionText(id="", text=text)))
        return Question(["one"], np.eye(2)[key % 2])

    questions, chance = {key: question(key) for key in range(22)}, np.random.default_rng(0)
    histories = [
        [Answer(key, float(chance.random() < [0.9, 0.2][key % 2])) for key in range(20)]
        for _ in range(6)
    ]
    questions["other encoder"] = Question(["one"], np.ones(5))
    tracer = fit(histories, questions, name)
    easy, hard, unknown = tracer.predict([], [20, 21, "other encoder"], questions)
    assert easy - 0.15 > unknown > hard + 0.15


@each_tracer
def test_the_weightiest_answers_are_named_with_their_true_effect(name):
    history = [Answer(q, score) for q, score in [(2, 0), (21, 0), (3, 0), (22, 1), (23, 1)]]
    first, *_ = found = fitted(name).explain(history, 21, QUESTIONS)
    with_it, without = (
        fitted(name).predict(one, [21], QUESTIONS)[0]
        for one in (history, history[:1] + history[2:])
    )
    assert (len(found), first.answer) == (3, 1)
    assert first.effect == pytest.approx(with_it - without, abs=1e-5)
    assert first.effect < 0
    assert fitted(name).explain([], 21, QUESTIONS) == []


@pytest.mark.parametrize("name", ["auto", "gaskt", "gtrkt"])
def test_the_corrections_learn_what_the_filter_cannot(name):
    found, plain = (auc(*replayed(fitted(one), students(60, seed=2))) for one in (name, "irt"))
    assert found > plain + 0.02


answers = st.builds(
    Answer,
    st.integers(0, 30),
    st.sampled_from([0, 0.3, 1]),
    st.none() | st.floats(-1e10, 1e10),
    st.sampled_from([0, 0.5, 1]),
)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.lists(answers, max_size=8), max_size=9))
def test_any_log_gives_chances(histories):
    for tracer in (fit(histories, QUESTIONS), fitted("auto"), fitted("gtrkt")):
        found = tracer.replay(histories, QUESTIONS)
        assert list(map(len, found)) == list(map(len, histories))
        assert all(0 < chance < 1 for chances in found for chance in chances)


@pytest.mark.parametrize("answer", [Answer(1, 85), Answer(1, np.nan), Answer(1, 1, np.inf)])
def test_impossible_answers_are_refused(answer):
    with pytest.raises(ValueError, match="between 0 and 1"):
        fit([[answer]], {})


@each_tracer
def test_a_stored_model_predicts_the_same(name):
    loaded, histories = storage.from_bytes(storage.to_bytes(fitted(name))), students(2, seed=9)
    assert loaded.name == name
    assert replayed(loaded, histories)[1] == pytest.approx(replayed(fitted(name), histories)[1])


def test_damaged_pickled_and_outdated_models_are_refused(monkeypatch):
    data = storage.to_bytes(fitted("auto"))
    flipped = bytearray(data)
    flipped[-300] ^= 1
    renamed, retyped = data.replace(b"pair 1", b"pair 9"), data.replace(b'"F32"', b'"I32"', 1)
    for bad in (b"", data[:-9], flipped, renamed, retyped, pickle.dumps(fitted("irt").dynamics)):
        with pytest.raises(storage.BadModel, match="damaged"):
            storage.from_bytes(bad)
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    with pytest.raises(storage.BadModel, match="format"):
        storage.from_bytes(data)


def test_a_model_that_its_library_no_longer_reads_is_refused_on_loading():
    trees = Trees(np.frombuffer(b"another version's trees", np.uint8))
    for odd in (replace(fitted("auto"), trees=trees), replace(fitted("gaskt"), weights={})):
        with pytest.raises(storage.BadModel, match="cannot run"):
            storage.from_bytes(storage.to_bytes(odd))


def test_a_model_serves_only_if_it_wins_on_students_held_back():
    histories = dict(enumerate(students(30, seed=10, length=30)))
    first = contest(histories, QUESTIONS)
    assert first.winner.name == "auto"
    assert first.losses["auto"] < first.losses[SERVING]
    held = held_back(list(histories))
    assert (first.students, first.answers) == (len(held), 30 * len(held))
    assert held_back(list(range(60))) & histories.keys() == held

    misleading = {
        key: history if key in held else [a._replace(score=1 - a.score) for a in history]
        for key, history in histories.items()
    }
    assert contest(misleading, QUESTIONS, first.winner).winner is None
    assert contest({}, {}).winner is None


def test_the_measures():
    chance = np.random.default_rng(0)
    outcomes, chances = chance.integers(2, size=200), chance.random(200).round(1)
    assert auc(outcomes, chances) == pytest.approx(roc_auc_score(outcomes, chances))
    found = calibration_error(np.array([1, 0, 1, 1]), np.array([0.25, 0.25, 1, 0.9]))
    assert found == pytest.approx((0.5 + 0.1) / 4)
