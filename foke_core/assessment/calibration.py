"""A Gaussian process: a prior guess at each mark, moved by the marks that the teacher gave."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Design:
    """A row for each piece of work."""

    guess: np.ndarray
    shared: np.ndarray  # features whose weights, each of unit variance, hold for all assignments
    local: np.ndarray  # those whose weights are an assignment's own
    pile: np.ndarray  # which assignment
    noise: float

    def covariance(self, columns: np.ndarray) -> np.ndarray:
        found = self.shared @ self.shared[columns].T
        for pile in np.unique(self.pile[columns]):
            rows, among = np.flatnonzero(self.pile == pile), self.pile[columns] == pile
            found[np.ix_(rows, among)] += self.local[rows] @ self.local[columns[among]].T
        return found


@dataclass(frozen=True)
class Fit:
    shares: np.ndarray  # for all the work
    spread: np.ndarray  # the standard deviation of the teacher's mark about each
    misses: np.ndarray  # for the marked work: each mark less what the others would have suggested


def fit(design: Design, marked: np.ndarray, shares: np.ndarray) -> Fit:
    across = design.covariance(marked)
    inverse = np.linalg.inv(across[marked] + design.noise**2 * np.eye(len(marked)))
    weights = inverse @ (shares - design.guess[marked])
    prior = (design.shared**2).sum(axis=1) + (design.local**2).sum(axis=1)
    variance = prior - ((across @ inverse) * across).sum(axis=1) + design.noise**2
    # The misses say how far off the assumed noise is; five imagined ones steady the estimate.
    surprise = (np.sum(weights**2 / inverse.diagonal()) + 5) / (len(marked) + 5)
    return Fit(
        design.guess + across @ weights, np.sqrt(variance * surprise), weights / inverse.diagonal()
    )


def most_telling(design: Design, marked: np.ndarray, count: int) -> list[int]:
    """The rows whose marks would, one after another, remove the most doubt about the rest."""
    left = design.covariance(np.arange(len(design.guess)))
    known = left[marked][:, marked] + design.noise**2 * np.eye(len(marked))
    left -= left[:, marked] @ np.linalg.solve(known, left[marked])
    chosen: list[int] = []
    for _ in range(min(count, len(left) - len(marked))):
        gain = (left**2).sum(axis=0) / (left.diagonal() + design.noise**2)
        gain[[*marked, *chosen]] = -1
        chosen.append(best := int(gain.argmax()))
        left -= np.outer(left[best], left[best]) / (left[best, best] + design.noise**2)
    return chosen
