"""Finding the passages that answer a query."""

from collections.abc import Sequence

from foke_core.content.document import Document
from foke_core.forest.passages import Passage, passages_of
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import best_first
from foke_core.language.wording import Wording

# When the best passage scores less than this, the course does not cover the query.
COVERED = 0.22


class PassageIndex:
    def __init__(self, documents: Sequence[Document], encoder: Encoder) -> None:
        self.passages = passages_of(documents)
        self._encoder = encoder
        if self.passages:
            texts = [passage.headed_text for passage in self.passages]
            self._vectors = encoder.encode(texts)
            self._wording = Wording(texts)

    def search(self, query: str, k: int) -> list[tuple[Passage, float]]:
        """Up to k passages, best first, with scores of at most 1. See COVERED."""
        if not self.passages or not query.strip():
            return []
        meaning = self._vectors @ self._encoder.encode([query])[0]
        scores = (meaning + self._wording.likeness([query])[0]) / 2
        return [(self.passages[i], float(scores[i])) for i in best_first(scores)[:k]]
