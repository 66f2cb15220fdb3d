from dataclasses import replace

import numpy as np

from foke_core.profiles import neighbours, prerequisites
from foke_core.profiles.contest import Contest, study
from foke_core.profiles.embedding import train
from tests.support.classes import simulated_class


def test_the_embedding_learns_who_is_alike_from_what_they_say():
    cohort, _ = simulated_class(60, 0, concepts=10)
    keen = np.arange(60) % 2 == 0
    said = [{"goal exam"} if each else {"goal catch-up"} for each in keen]
    # The goal foretells the results, but not before the sixth concept.
    score = np.where(cohort.question >= 30, keen[cohort.learner], cohort.score)
    cohort = replace(cohort, score=score.astype(float), attributes=said)
    found = train(cohort).embed(cohort.keeping(cohort.question < 30))
    near = neighbours.nearest(found.learners, np.arange(60))
    assert (keen[near] == keen[:, None]).mean() > 0.9
    assert not (near == np.arange(60)[:, None]).any()
    assert np.allclose(found.attention.sum(1), 1)
    fits = [found.prerequisites[head, tail] for head, _, tail in cohort.triples]
    assert np.mean(fits) > found.prerequisites[prerequisites.open_pairs(cohort)].mean()


def test_suggested_prerequisites_are_true_ones_and_none_come_from_nothing():
    cohort, missing = simulated_class(400, 1, dependence=0.9)
    found = study(cohort, np.arange(400) % 5 == 0)
    assert sum((each.before, each.after) in missing for each in found.suggestions) >= 3
    assert not found.links.embedding_wins
    unlinked, _ = simulated_class(400, 1, dependence=0)
    assert prerequisites.suggest(unlinked, prerequisites.by_answers(unlinked)) == []


def test_the_embedding_serves_only_on_a_clear_win():
    rule, noise = np.zeros(8), np.array([1, -1] * 4)
    assert Contest(rule, 1 + noise).embedding_wins
    assert not Contest(rule, 0.1 + noise).embedding_wins
    assert not Contest(rule[:2], np.ones(2)).embedding_wins
