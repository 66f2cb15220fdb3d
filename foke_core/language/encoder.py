"""Sentence vectors. Importing this module does not import torch."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


class Encoder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One float32 row of unit length for each text."""


def load_encoder(name: str | None = None) -> Encoder:
    """The process's one copy of a model, given by hub name or folder."""
    return _load(name or DEFAULT_ENCODER)


@cache
def _load(name: str) -> Encoder:
    from foke_core.language.sentences import SentenceEncoder

    return SentenceEncoder(name)
