"""Chat models through LangChain. Importing this module imports neither it nor torch."""

import os
from functools import cache
from typing import TYPE_CHECKING, Any

from foke_core.language.current import CHINESE, ENGLISH, SPANISH, language

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import Runnable

DEFAULT_LOCAL_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
LOCAL_TYPE = "foke-local"
TIMEOUT_SECONDS = 120
REMOTE_MAX_TOKENS = 2048


def parse_spec(spec: str) -> tuple[str, str]:
    """The provider and the model in a value of FOKE_LLM."""
    provider, _, model = spec.strip().partition(":")
    provider = provider.lower()
    if provider not in ("off", "local") and not (provider and model):
        raise ValueError(f'FOKE_LLM is "{spec}": use off, local, local:<model> or provider:model.')
    return provider, model


@cache
def load_chat(spec: str) -> "BaseChatModel | None":
    """The model that FOKE_LLM names: off, local, local:<hub name or folder> or provider:model.

    `openai:<model>` reaches any OpenAI-compatible server that OPENAI_BASE_URL points to.
    """
    provider, model = parse_spec(spec)
    if provider == "off":
        return None
    if provider == "local":
        from foke_core.language.local import LocalChat

        return LocalChat.load(model or DEFAULT_LOCAL_MODEL)
    return _remote(provider, model)


def is_local(spec: str) -> bool:
    return spec.strip().partition(":")[0].lower() == "local"


def runs_here(chat: "BaseChatModel") -> bool:
    return chat._llm_type == LOCAL_TYPE


def brief(chat: "BaseChatModel", tokens: int) -> "Runnable":
    """Stop the local model, whose every token is slow, after so many.

    A remote model keeps its own limit, since one that reasons spends tokens before it answers.
    """
    if language() != ENGLISH:
        tokens *= 2  # its vocabulary spells other languages out in small pieces
    return chat.bind(max_tokens=tokens) if runs_here(chat) else chat


def write_in() -> str:
    """A line to end a prompt with. Prompts are English, and a model would answer in kind."""
    if language() == ENGLISH:
        return ""
    names = {SPANISH: "Spanish", CHINESE: "Chinese"}
    return f"\nWrite in {names.get(language(), 'the language of the course text above')}."


def _remote(provider: str, model: str) -> "BaseChatModel":
    from langchain.chat_models import init_chat_model

    if provider == "ollama":  # which drops the usual names of both limits without a word
        return init_chat_model(
            model,
            model_provider=provider,
            num_predict=REMOTE_MAX_TOKENS,
            client_kwargs={"timeout": TIMEOUT_SECONDS},
        )
    options: dict[str, Any] = {"max_tokens": REMOTE_MAX_TOKENS}
    if provider == "openai" and (address := os.environ.get("OPENAI_BASE_URL")):
        # Self-hosted servers often want no key, but the client insists on one. They also know
        # the length limit only by its older name, which LangChain would replace.
        options = {
            "base_url": address,
            "api_key": os.environ.get("OPENAI_API_KEY") or "none",
            "extra_body": options,
            "temperature": 0,
            "use_responses_api": False,  # which LangChain would infer from some models' names
        }
    return init_chat_model(
        model, model_provider=provider, timeout=TIMEOUT_SECONDS, max_retries=2, **options
    )
