from dataclasses import replace

import numpy as np
import pytest
import torch

from foke_core.planning.sequencer.belief import Belief
from foke_core.planning.sequencer.generated import invent
from foke_core.planning.sequencer.graph_policy import GraphPolicy
from foke_core.planning.sequencer.network import Network
from foke_core.planning.sequencer.planner import Planner
from foke_core.planning.sequencer.pretrain import pretrain
from foke_core.planning.sequencer.ranker import Ranker
from foke_core.planning.sequencer.simulation import teach
from foke_core.planning.sequencer.trial import fit, hold_trial
from foke_core.planning.sequencer.values import EASY, HARD, LEARNED, Corpus, Log


class Wandering:
    """Students who choose for themselves, among what they have not got through."""

    def __init__(self, learners, size, chance):
        self.open, self.chance = np.ones((learners, size)), chance

    def scores(self):
        return self.open * self.chance.random(self.open.shape)

    def observe(self, documents, verdicts):
        self.open[np.arange(len(documents)), documents] *= verdicts == HARD


def wander(course, learners=40, **flaws):
    chance = np.random.default_rng(1)
    walk = Wandering(learners, len(course.corpus), chance)
    return teach(walk, course.readers(learners, chance, **flaws), 20)[0]


def gain(sequencer, course, steps=6):
    return teach(sequencer.start(60), course.readers(60, np.random.default_rng(2)), steps)[1].mean()


@pytest.fixture(scope="module")
def chain():
    return invent(8, np.random.default_rng(0))


@pytest.fixture(scope="module")
def ranker(chain):
    return fit(chain.corpus, wander(chain))[0]


def test_the_planner_finds_a_chain_without_being_given_the_order(chain):
    planner = Planner(replace(chain.corpus, order=None))
    planner.learn(wander(chain))
    leans = planner.structure.key + planner.structure.helper * (
        1 - planner.structure.knack[:, None]
    )
    assert (leans[chain.needs] > 0.8).all()
    assert gain(planner, chain) > 4.5


def test_feedback_overrules_a_wrong_course_order(chain):
    planner = Planner(replace(chain.corpus, order=7 - chain.corpus.order))
    before = gain(planner, chain)
    planner.learn(wander(chain))
    assert gain(planner, chain) > max(4, 2 * before)


def test_a_reading_with_two_prerequisites_waits_for_both():
    needs = np.zeros((4, 4), bool)
    needs[2, :2] = needs[3, 2] = True
    course = invent(4, np.random.default_rng(0))
    course = replace(course, needs=needs, corpus=replace(course.corpus, order=None))
    ranker = fit(course.corpus, wander(course))[0]

    def chance(*read):
        return {r.document: r.chance for r in ranker.rank([(d, LEARNED) for d in read], [])}[2]

    assert max(chance(0), chance(1)) < 0.3 < 0.8 < chance(0, 1)


def test_the_planner_notices_noise_and_forgetting(chain, ranker):
    assert (ranker.structure.noise, ranker.structure.forgetting) == (0.01, 0)
    for flaw, rate in (("noise", 0.15), ("forgetting", 0.05)):
        planner = Planner(chain.corpus)
        planner.learn(wander(chain, **{flaw: rate}))
        assert rate / 3 < getattr(planner.structure, flaw) <= rate


def test_a_learner_moves_on_goes_back_or_skips_what_is_mastered(chain, ranker):
    step = np.argsort(chain.corpus.order).tolist()
    assert ranker.rank([(step[0], LEARNED)], [])[0].document == step[1]
    assert ranker.rank([(step[1], HARD)], [])[0].document == step[0]
    assert ranker.rank([(step[0], LEARNED)], step[1:4])[0].document == step[4]
    long_ago = [(step[0], LEARNED), (step[1], LEARNED), *[(step[6], HARD)] * 40]
    assert ranker.rank(long_ago, [])[0].document == step[2]


def test_a_reason_counts_real_learners(chain, ranker):
    first, second = np.argsort(chain.corpus.order)[:2]
    log, said = wander(chain), []
    for documents, verdicts in zip(log.documents, log.verdicts, strict=True):
        steps = list(zip(documents, verdicts, strict=True))
        through = [n for n, (d, verdict) in enumerate(steps) if d == first and verdict != HARD]
        said += [v for d, v in steps[through[0] :] if d == second][:1] if through else []
    best = ranker.rank([(first, LEARNED)], [])[0]
    assert best.followers == (first, len(said), said.count(LEARNED))
    assert not any(each.followers for each in ranker.rank([], []))


def test_chances_stay_chances_whatever_is_said(ranker):
    chance, belief = np.random.default_rng(0), Belief(ranker.structure, 50)
    for _ in range(150):
        belief.observe(chance.integers(-1, 8, 50), chance.integers(3, size=50))
        easy, learns = belief.outlook()
        assert min(easy.min(), learns.min()) > -1e-5
        assert (easy + learns).max() < 1 + 1e-5


@pytest.mark.parametrize("verdict", [EASY, LEARNED, HARD])
@pytest.mark.parametrize("size", [2, 30])
def test_one_kind_of_verdict_and_no_shared_keywords_still_rank(verdict, size):
    corpus = Corpus(np.eye(size, dtype=bool), np.ones((size, 4)), np.arange(size))
    log = Log.of([[(0, verdict), (1, verdict)], [(0, verdict)]])
    graph = GraphPolicy(corpus)
    graph.learn(log, thorough=False)
    assert np.isfinite(graph.scores_for({0: verdict})).all()
    ranker, trial = fit(corpus, log)
    assert trial is None
    assert all(0 <= each.chance <= 1 for each in ranker.rank([(0, verdict)], []))


def test_the_shipped_policy_beats_chance_and_fine_tuning_helps(chain):
    policy = GraphPolicy(replace(chain.corpus, order=None))
    courses = [invent(12, np.random.default_rng(seed)) for seed in range(5)]
    chance = np.random.default_rng(0)
    aimless = [teach(Wandering(60, 12, chance), c.readers(60, chance), 6)[1] for c in courses]
    assert np.mean([gain(GraphPolicy(c.corpus), c) for c in courses]) > 2 * np.mean(aimless)
    before = gain(policy, chain)
    policy.learn(wander(chain))
    assert gain(policy, chain) > before + 0.5


def test_the_graph_policy_does_not_depend_on_the_order_of_rows(chain):
    rows, columns = map(np.random.default_rng(0).permutation, chain.corpus.mentions.shape)
    shuffled = Corpus(chain.corpus.mentions[rows][:, columns], chain.corpus.vectors[columns])
    scores = GraphPolicy(chain.corpus).scores_for({rows[0]: LEARNED})
    assert GraphPolicy(shuffled).scores_for({0: LEARNED}) == pytest.approx(scores[rows], abs=1e-4)


def test_pretraining_learns():
    torch.manual_seed(0)
    stages, chances = zip(*pretrain(Network(), imitation=60, practice=2, seed=0), strict=True)
    assert stages[-1] == "practice"
    assert np.mean(chances[45:60]) > 1.5 * np.mean(chances[:10])


def test_either_sequencer_serves_the_same_after_storage(chain, ranker):
    graph = GraphPolicy(chain.corpus)
    graph.learn(wander(chain), thorough=False)
    for each in (ranker, replace(ranker, graph=graph)):
        history = [(0, LEARNED), (3, HARD)]
        assert Ranker.from_bytes(each.to_bytes()).rank(history, [5]) == each.rank(history, [5])


def test_the_trial_gives_the_course_to_whichever_foresees_its_feedback(chain):
    assert not hold_trial(chain.corpus, wander(chain)).graph_wins
    # Each reading spoils the next, which the planner's kinds of need cannot express.
    chance, histories = np.random.default_rng(0), []
    for _ in range(80):
        read = chance.permutation(8).tolist()
        spoilt = [(d + 1) % 8 in read[:n] for n, d in enumerate(read)]
        histories.append([(d, HARD if no else LEARNED) for d, no in zip(read, spoilt, strict=True)])
    ranker, trial = fit(chain.corpus, Log.of(histories))
    assert trial.graph_wins
    assert ranker.graph
