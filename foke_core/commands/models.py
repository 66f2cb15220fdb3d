"""The models that the environment names, as it does for the service."""

import os
from functools import cache

from foke_core.language.encoder import Encoder, Remembering, load_encoder


def chosen_encoder() -> Encoder:
    return _remembering(os.environ.get("FOKE_ENCODER"))


@cache
def _remembering(name: str | None) -> Encoder:
    return Remembering(load_encoder(name))


def chosen_llm() -> str:
    """What to give `load_chat`."""
    return os.environ.get("FOKE_LLM") or "local"
