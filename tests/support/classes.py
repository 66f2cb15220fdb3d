"""Simulated classes, in which a concept is harder to learn without its prerequisites."""

import numpy as np

from foke_core.profiles.values import Cohort, Relation, Triple

TOPIC_SIZE = 5


def simulated_class(students, seed, *, concepts=20, questions=6, dependence=0.6):
    """Returns the class, whose map has two thirds of the true prerequisites, and the others."""
    chance = np.random.default_rng(seed)
    links = [
        Triple(int(before), Relation.PREREQUISITE, after)
        for after in range(2, concepts)
        for before in chance.choice(after, chance.integers(1, 3), replace=False)
    ]
    ability = chance.normal(0.6, 0.7, (students, 1))
    knack = chance.normal(0, 1, (students, concepts))
    for before, _, after in links:
        knack[:, after] += dependence * knack[:, before].clip(max=1)
    concept = np.repeat(np.arange(concepts), questions)
    odds = (ability + knack)[:, concept] - chance.normal(0, 0.7, len(concept))
    right = chance.random(odds.shape) < 1 / (1 + np.exp(-odds))
    learner, question = np.indices(right.shape).reshape(2, -1)
    missing = [links[n] for n in chance.permutation(len(links))[: len(links) // 3]]
    cohort = Cohort(
        learner=learner,
        question=question,
        score=right.ravel().astype(float),
        seconds=question * 3600.0,
        hints=np.zeros(right.size),
        attributes=[()] * students,
        tags=[[each] for each in concept.tolist()],
        topics=[each // TOPIC_SIZE for each in range(concepts)],
        triples=[link for link in links if link not in missing],
    )
    return cohort, [(before, after) for before, _, after in missing]
