import numpy as np
import pytest

from foke_core.planning.placement.asking import LENGTH, chances_known, next_questions, pool_of
from foke_core.planning.placement.calibrate import calibrate
from foke_core.planning.placement.model import Bank, Calibration, Model

CHAIN = Bank(range(24), {n: [n - 1] for n in range(1, 24)}, {n: [n] for n in range(24)})


def sit(model, knows, length=LENGTH):
    scores = {}
    for _ in range(length):
        [question] = next_questions(model, [scores], [model.bank.tags])
        scores[question] = float(knows(question))
    return scores


@pytest.mark.parametrize("reached", [0, 6, 14, 24])
def test_with_no_class_it_closes_in_on_how_far_a_student_has_come(reached):
    model = Model(CHAIN, Calibration())
    known = chances_known(model, sit(model, lambda question: question < reached))
    assert abs(sum(chance > 0.5 for chance in known.values()) - reached) <= 3


def test_no_state_knows_a_concept_without_its_prerequisites():
    needs = {0: [3], 3: [2], 2: [1, 9]}
    known = Model(Bank(range(4), needs, {0: [0]}), Calibration()).known
    assert known[0].any()
    assert (known[0] <= known[3]).all()
    assert (known[3] <= known[1]).all()


def test_the_class_teaches_it_which_questions_tell_nothing():
    chance = np.random.default_rng(0)
    bank = Bank(range(12), {}, {n: [n] for n in range(12)})
    students = [
        {q: float(chance.normal() < (2 * ability if q % 2 else 0)) for q in bank.tags}
        for ability in chance.normal(size=120)
    ]

    def telling(calibration):
        return sum(q % 2 for q in sit(Model(bank, calibration), lambda q: q % 3 == 0, 4))

    assert telling(Calibration()) < telling(calibrate(bank, students)) == 4
    assert calibrate(bank, []) == calibrate(bank, [{99: 1}]) == Calibration()


def test_the_smallest_banks():
    model = Model(Bank([1], {}, {7: [1]}), Calibration())
    assert next_questions(model, [{}, {7: 1}], [[7], [7]]) == [7, None]
    assert pool_of([[1, 2, 3], [4, 1]]) == [1, 4, 2, 3]
