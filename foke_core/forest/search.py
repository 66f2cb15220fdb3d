"""Finding the passages that answer a query, tree first (FOKE's equation 3)."""

from collections.abc import Sequence

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.passages import Passage, passages_of
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import best_first, unit
from foke_core.language.wording import Wording

# When the best passage scores less than this, the course does not cover the query.
COVERED = 0.22
TREES_SEARCHED = 10
TREE_WEIGHT = 0.33  # a stray mention counts less than a lesson on the subject


class PassageIndex:
    """Each lesson is one tree, whose vector is the mean of its passages'."""

    def __init__(self, documents: Sequence[Document], encoder: Encoder) -> None:
        lessons = [(d, passages) for d in documents if (passages := passages_of([d]))]
        self.passages = [passage for _, passages in lessons for passage in passages]
        self._encoder = encoder
        if self.passages:
            texts = [passage.headed_text for passage in self.passages]
            self._vectors, self._wording = encoder.encode(texts), Wording(texts)
            sizes = [len(passages) for _, passages in lessons]
            self._tree = np.repeat(range(len(lessons)), sizes)
            self._centres = unit(np.add.reduceat(self._vectors, np.cumsum([0, *sizes[:-1]])))
            self._tree_wording = Wording([lesson.text for lesson, _ in lessons])

    def search(self, query: str, k: int) -> list[tuple[Passage, float]]:
        """Up to k passages of the nearest trees, best first. Scores are at most 1; see COVERED."""
        if not self.passages or not query.strip():
            return []
        [wanted] = self._encoder.encode([query])
        trees = (self._centres @ wanted + self._tree_wording.likeness([query])[0]) / 2
        rows = np.flatnonzero(np.isin(self._tree, best_first(trees)[:TREES_SEARCHED]))
        own = (self._vectors[rows] @ wanted + self._wording.likeness([query], rows)[0]) / 2
        # Only the gap to the nearest tree counts, so that COVERED means the same in any course.
        scores = own + TREE_WEIGHT * (trees - trees.max())[self._tree[rows]]
        return [(self.passages[rows[i]], float(scores[i])) for i in best_first(scores)[:k]]
