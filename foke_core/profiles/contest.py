"""The embedding against the simple rules, on what was held back from both."""

from dataclasses import dataclass, replace

import numpy as np

from foke_core.profiles import neighbours, prerequisites
from foke_core.profiles.embedding import Network, train
from foke_core.profiles.values import Cohort, Relation

FEWEST_CASES = 5
HIDDEN_LINKS = 3  # one in so many


@dataclass(frozen=True)
class Contest:
    """A result for each held-back case. More is better."""

    rule: np.ndarray
    embedding: np.ndarray

    @property
    def embedding_wins(self) -> bool:
        """By more than a standard error, since the rule is the easier to explain."""
        lead = self.embedding - self.rule
        return len(lead) >= FEWEST_CASES and bool(lead.mean() > lead.std(ddof=1) / len(lead) ** 0.5)


@dataclass(frozen=True)
class Findings:
    similar: np.ndarray  # for each learner, those most like them
    attention: np.ndarray
    suggestions: list[prerequisites.Suggestion]
    learners: Contest  # minus the squared error on each held-back learner's later answers
    links: Contest  # the reciprocal rank of each hidden prerequisite
    network: Network


def study(cohort: Cohort, held_back: np.ndarray) -> Findings:
    """Hides the later half of the answers of the learners who are marked, and a third of the
    prerequisites. Whichever finds them again better then serves, and sees everything."""
    hidden = held_back[cohort.learner] & (cohort.place >= cohort.counts[cohort.learner] / 2)
    known = [t for t in cohort.triples if t.relation == Relation.PREREQUISITE and t.head < t.tail]
    secret = set(known[::HIDDEN_LINKS])
    shown = replace(cohort.keeping(~hidden), triples=[t for t in cohort.triples if t not in secret])
    network, later = train(shown), cohort.keeping(hidden)
    trial = network.embed(shown)

    def foretold(points: np.ndarray) -> np.ndarray:
        near = neighbours.nearest(points, np.flatnonzero(~held_back))
        total = later.by_learner(neighbours.errors(shown, later, near))
        return -total[later.counts > 0] / later.counts[later.counts > 0]

    among = prerequisites.open_pairs(shown)
    pairs = [(head, tail) for head, _, tail in sorted(secret) if among[head, tail]]

    def found_again(scores: np.ndarray) -> np.ndarray:
        return prerequisites.reciprocal_ranks(scores, among, np.array(pairs, int).reshape(-1, 2))

    learners = Contest(
        foretold(neighbours.by_results(shown)),
        foretold(neighbours.with_embedding(shown, trial.learners)),
    )
    links = Contest(found_again(prerequisites.by_answers(shown)), found_again(trial.prerequisites))
    whole = network.embed(cohort)
    points = neighbours.by_results(cohort)
    if learners.embedding_wins:
        points = neighbours.with_embedding(cohort, whole.learners)
    scores = whole.prerequisites if links.embedding_wins else prerequisites.by_answers(cohort)
    return Findings(
        similar=neighbours.nearest(points, np.arange(len(points))),
        attention=whole.attention,
        suggestions=prerequisites.suggest(cohort, scores),
        learners=learners,
        links=links,
        network=network,
    )
