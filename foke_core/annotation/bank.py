"""A question bank as a graph, in which like questions are neighbours."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from foke_core.annotation.values import QuestionText
from foke_core.language.encoder import Encoder
from foke_core.language.notation import forms, formula_share, without_layout
from foke_core.language.wording import Wording, spellings, terms

NEIGHBOURS = 8
CHUNK = 512  # rows of likeness held at once
COMMON = 2048  # features
MEANING = 0.24  # the encoder's share of likeness


class Bank:
    def __init__(self, questions: Sequence[QuestionText], encoder: Encoder) -> None:
        self.wordings = [question.wording for question in questions]
        self.stems = [without_layout(question.text) for question in questions]  # without choices
        self.categories = [question.category for question in questions]
        self.vectors = encoder.encode(self.wordings)
        self.spelling = Wording(self.wordings, spellings)
        algebraic = sparse.diags(np.sqrt([formula_share(stem) for stem in self.stems]), dtype="f")
        shares = [
            (0.23, self.spelling.rows),
            (0.23, Wording(self.stems, spellings).rows),
            (0.18, algebraic @ Wording(self.stems, forms).rows),
            (0.12, Wording(self.wordings, terms).rows),
        ]
        written = sparse.hstack([share**0.5 * rows for share, rows in shares], format="csr")
        # Most of the work lies in the few commonest features, which a dense product does quicker.
        uses = np.bincount(written.indices, minlength=written.shape[1])
        used = np.flatnonzero(uses)
        used = used[np.argsort(-uses[used], kind="stable")]
        self._common, self._rare = written[:, used[:COMMON]].toarray(), written[:, used[COMMON:]]

    def __len__(self) -> int:
        return len(self.wordings)

    def likeness(self, columns: np.ndarray) -> np.ndarray:
        """Of every question to those with the given indices; at most 1."""
        written = (self._rare @ self._rare[columns].T).toarray()
        written += self._common @ self._common[columns].T
        return written + MEANING * self.vectors @ self.vectors[columns].T

    def neighbours(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The indices of each question's nearest others, nearest first, and their likeness."""
        count = min(count, len(self) - 1)
        indices, values = [], []
        for start in range(0, len(self), CHUNK):
            rows = np.arange(start, min(start + CHUNK, len(self)))
            likeness = self.likeness(rows).T
            likeness[rows - start, rows] = -np.inf
            indices.append(np.argsort(-likeness, axis=1, kind="stable")[:, :count].copy())
            values.append(np.take_along_axis(likeness, indices[-1], axis=1))
        return np.concatenate(indices), np.concatenate(values)

    def smooth(self, chances: np.ndarray) -> np.ndarray:
        """Mixes each question's chances with its neighbours', by personalised PageRank."""
        import torch
        from torch_geometric.nn import APPNP
        from torch_geometric.utils import add_self_loops, scatter, to_undirected

        nearest, likeness = self.neighbours(NEIGHBOURS)
        own = np.repeat(np.arange(len(self)), nearest.shape[1])
        edges = torch.from_numpy(np.stack([nearest.ravel(), own]))
        weights = torch.from_numpy(likeness.ravel().clip(0) ** 3).float()
        edges, weights = to_undirected(edges, weights, len(self), reduce="add")
        # A question with no close neighbour keeps to itself.
        edges, weights = add_self_loops(edges, weights, 0.3**3, len(self))
        weights = weights / scatter(weights, edges[1], dim_size=len(self))[edges[1]]
        spread = APPNP(K=6, alpha=0.5, normalize=False)
        return spread(torch.from_numpy(chances).float(), edges, weights).numpy()
