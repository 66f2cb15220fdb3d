"""The models that the environment names, as it does for the service."""

import os

from foke_core.language.encoder import Encoder, load_encoder


def chosen_encoder() -> Encoder:
    return load_encoder(os.environ.get("FOKE_ENCODER"))


def chosen_llm() -> str:
    """What to give `load_chat`."""
    return os.environ.get("FOKE_LLM") or "local"
