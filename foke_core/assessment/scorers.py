"""What marking asks of its two networks. Importing this module does not import torch."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np


class Prediction(NamedTuple):
    """An entry for each token of a text."""

    tokens: np.ndarray
    spans: np.ndarray  # start and end in the text
    chances: np.ndarray  # the log chance of the token, given those before it
    manner: np.ndarray  # an early layer's mean state, which shows wording more than meaning
    alternatives: Callable[[int], dict[str, float]]  # the likeliest tokens in a place


class Predictor(Protocol):
    def predict(self, text: str, limit: int) -> Prediction:
        """Of the first `limit` tokens."""

    def likelihoods(self, texts: Sequence[str]) -> list[float]:
        """The log chance of each short text."""


class Judge(Protocol):
    def judge(self, premise: str, statement: str) -> tuple[float, float]:
        """The log chances that the statement follows from the premise, and that it contradicts."""


def model_for(kind: str) -> str:
    if kind == "essay":
        return os.environ.get("FOKE_ESSAY_MODEL") or "HuggingFaceTB/SmolLM2-135M"
    return os.environ.get("FOKE_ANSWER_MODEL") or "cross-encoder/nli-MiniLM2-L6-H768"


def load_predictor() -> Predictor:
    from foke_core.assessment.networks import language_model

    return language_model(model_for("essay"))


def load_judge() -> Judge:
    from foke_core.assessment.networks import inference_model

    return inference_model(model_for("short-answer"))
