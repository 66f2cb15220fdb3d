"""The models that the environment names, as it does for the service."""

import os
from collections.abc import Iterable
from functools import cache

from foke_core.language.detection import language_of
from foke_core.language.encoder import Encoder, Remembering, encoder_name, load_encoder


def chosen_encoder(*collections: Iterable[str]) -> Encoder:
    """For the language of these texts, such as a course's lessons and its questions."""
    language = language_of(*collections)
    return _remembering(encoder_name(language, os.environ.get("FOKE_ENCODER")), language)


@cache
def _remembering(name: str, language: str) -> Encoder:
    return Remembering(load_encoder(name), language)


def chosen_llm() -> str:
    """What to give `load_chat`."""
    return os.environ.get("FOKE_LLM") or "local"
