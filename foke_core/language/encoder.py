"""Sentence vectors. Importing this module does not import torch."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from foke_core.language.current import ENGLISH

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Encoder(Protocol):
    name: str
    language: str  # of the course that it was chosen for

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One float32 row of unit length for each text."""


class Remembering:
    """Encodes each text once. The engine asks for the same passages at several stages."""

    def __init__(self, encoder: Encoder, language: str | None = None) -> None:
        self.name, self.language = encoder.name, language or encoder.language
        self._encoder = encoder
        self._known: dict[str, np.ndarray] = {}

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        new = [text for text in texts if text not in self._known]
        rows = self._encoder.encode(new)
        self._known.update(zip(new, rows, strict=True))
        return np.stack([self._known[text] for text in texts]) if texts else rows


def encoder_name(language: str, chosen: str | None = None) -> str:
    """`chosen` is the value of FOKE_ENCODER."""
    return chosen or (ENGLISH_ENCODER if language == ENGLISH else MULTILINGUAL_ENCODER)


def load_encoder(name: str = ENGLISH_ENCODER) -> Encoder:
    """The process's one copy of a model, given by hub name or folder."""
    return _load(name)


@cache
def _load(name: str) -> Encoder:
    from foke_core.language.sentences import SentenceEncoder

    return SentenceEncoder(name)
