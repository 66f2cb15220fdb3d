"""Suggested prerequisites on simulated classes, whose true ones are known."""

import numpy as np

from foke_core.profiles import prerequisites
from foke_core.profiles.contest import study
from tests.support.classes import simulated_class


def measure(students: int, seeds: range) -> dict[str, float]:
    """The mean reciprocal rank of the links that the map lacks, and what is suggested."""
    ranks: dict[str, list[float]] = {"chance": [], "rule": [], "embedding": []}
    suggested = true = baseless = served = 0
    for seed in seeds:
        cohort, missing = simulated_class(students, seed)
        found = study(cohort, np.arange(students) % 5 == 0)
        among = prerequisites.open_pairs(cohort)
        for name, scores in {
            "chance": np.random.default_rng(seed).random(among.shape),
            "rule": prerequisites.by_answers(cohort),
            "embedding": found.network.embed(cohort).prerequisites,
        }.items():
            ranks[name].extend(prerequisites.reciprocal_ranks(scores, among, np.array(missing)))
        served += found.links.embedding_wins
        suggested += len(found.suggestions)
        true += sum((each.before, each.after) in missing for each in found.suggestions)
        unlinked, _ = simulated_class(students, seed, dependence=0)
        baseless += len(prerequisites.suggest(unlinked, prerequisites.by_answers(unlinked)))
    return {name: round(float(np.mean(each)), 3) for name, each in ranks.items()} | {
        "classes": len(seeds),
        "embedding_served": served,
        "suggested": suggested,
        "true": true,
        "suggested_without_any": baseless,
    }
