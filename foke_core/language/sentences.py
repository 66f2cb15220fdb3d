"""The encoder that runs a sentence-transformers model on the CPU."""

from collections.abc import Sequence

import numpy as np
from sentence_transformers import SentenceTransformer


class SentenceEncoder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.model = SentenceTransformer(name, device="cpu")

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        if not texts:
            return np.zeros((0, self.model.get_embedding_dimension()), dtype=np.float32)
        return self.model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
