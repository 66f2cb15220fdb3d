import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.support.critic import Experience
from foke_core.support.policy import FLOOR, LEAST, MOST, Policy
from foke_core.support.reward import reward_for
from foke_core.support.state import State, Transformation, state_from, strained_share
from foke_core.support.training import train
from foke_core.support.weights import NAMES, Weights

SHARE = st.floats(0, 1)


def experience(count, seed, reverse=False):
    """Weak students want examples, and strong ones want none."""
    chance = np.random.default_rng(seed)
    states = chance.random((count, 3))
    actions = Policy().act(states, chance.normal(size=(count, 5)))
    ideal = states[:, 0] if reverse else 1 - states[:, 0]
    rewards = 0.7 - (actions[:, 1] - ideal) ** 2 + chance.normal(0, 0.3, count)
    return Experience(states, actions, rewards)


def lean(policy):
    weak, strong = (policy.usual(State(competence), {}).examples for competence in (0.1, 0.9))
    return weak - strong


def test_a_new_topic_starts_warm_and_an_unlike_one_goes_its_own_way():
    others = [experience(500, seed) for seed in range(4)]
    assert abs(lean(train([experience(0, 9)])[0])) < 0.02
    assert lean(train([*others, experience(0, 9)])[-1]) > 0.3
    assert lean(train([*others, experience(1500, 9, reverse=True)])[-1]) < -0.3


def test_exploration_narrows_with_experience():
    little, much = (train([experience(count, 0)])[0].spread[1] for count in (10, 20_000))
    assert much < 0.6 * little


@given(st.builds(State, SHARE, SHARE, SHARE), st.floats(-3, 3), st.integers(0, 1000))
def test_no_policy_leaves_the_safe_bounds(state, slope, seed):
    policy = Policy(np.full((4, 5), slope))
    weights, density = policy.draw(state, {}, np.random.default_rng(seed))
    assert LEAST <= min(weights) <= max(weights) <= MOST
    assert weights.guidance >= FLOOR * (1 - state.competence)
    assert weights.encouragement >= FLOOR * state.frustration
    assert 0 < density < np.inf


def test_the_logged_probability_is_the_density_of_what_is_drawn():
    chance, fixed = np.random.default_rng(0), dict.fromkeys(set(NAMES) - {"guidance"}, 0.8)
    draws = [Policy().leaning_to(["guidance"]).draw(State(), fixed, chance) for _ in range(3000)]
    # Weighing by its inverse measures the length of an interval.
    length = np.mean([(0.6 < weights.guidance < 0.8) / density for weights, density in draws])
    assert length == pytest.approx(0.2, abs=0.015)
    assert Policy().draw(State(), dict.fromkeys(NAMES, 0.2), chance) == (Weights(*[0.2] * 5), 1)


def test_each_weight_changes_the_prompt():
    prompts = {Weights(**{name: value}).instructions() for name in NAMES for value in (0.2, 0.8)}
    assert len(prompts | {Weights().instructions()}) == 11


def test_any_source_reaches_the_state_through_its_declaration():
    declared = [Transformation("game", "seconds idle", "engagement", 600, 0)]
    assert state_from({("game", "seconds idle"): 150}, declared) == State(engagement=0.75)
    assert state_from({("game", "seconds idle"): 9000}, declared) == State(engagement=0)
    assert state_from({("game", "seconds idle"): None}, declared) == State()
    with pytest.raises(ValueError, match="camera"):
        state_from({("camera", "frown"): 1})


def test_timing_shows_strain_only_in_misses_off_the_students_pace():
    steady = [(60 * n, False) for n in range(6)]
    assert strained_share(steady) == 0
    assert strained_share([*steady, (303, False), (306, False)]) == 0.4
    assert strained_share([*steady, (303, True), (9000, False)]) == 0
    assert strained_share(steady[:2]) is None


def test_the_reward_is_success_plus_the_rating():
    assert reward_for([1, 0, 0.5, 1], True, State()) == 0.75
    assert reward_for([], False, State(competence=0.75)) == 0.5
    assert reward_for([], None, State()) is None
