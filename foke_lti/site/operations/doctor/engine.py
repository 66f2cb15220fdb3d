"""Checks of the models and the code runner, as a worker with these settings would find them."""

from pathlib import Path

from django.conf import settings

from foke_core.assessment.code.testing import unavailable
from foke_core.assessment.scorers import model_for
from foke_core.language.chat import DEFAULT_LOCAL_MODEL, load_chat, parse_spec
from foke_core.language.encoder import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from foke_lti.site.operations.doctor.findings import Finding, Findings, cause


def models() -> Findings:
    yield _model(settings.FOKE_ENCODER or ENGLISH_ENCODER, "FOKE_ENCODER")
    if not settings.FOKE_ENCODER:
        # Only a course in another language needs it.
        found = _model(MULTILINGUAL_ENCODER, "FOKE_ENCODER")
        yield found._replace(level="warn") if found.level == "FAIL" else found
    yield _model(model_for("essay"), "FOKE_ESSAY_MODEL")
    yield _model(model_for("short-answer"), "FOKE_ANSWER_MODEL")


def llm() -> Findings:
    provider, model = parse_spec(settings.FOKE_LLM)
    if provider == "local":
        yield _model(model or DEFAULT_LOCAL_MODEL, "FOKE_LLM")
        return
    try:
        if chat := load_chat(settings.FOKE_LLM):
            chat.invoke("Say yes.")
    except Exception as error:  # Each provider has exceptions of its own.
        mend = "Check FOKE_LLM, and the provider's package, address and key."
        yield Finding("FAIL", f"{settings.FOKE_LLM} does not reply: {cause(error)}.", mend)
    else:
        yield Finding("ok", f"{settings.FOKE_LLM} replies." if chat else "It is off.")


def runner() -> Findings:
    if settings.FOKE_RUNNER == "off":
        yield Finding("ok", "It is off.")
    elif reason := unavailable(settings.FOKE_RUNNER):
        mend = "Check that “foke runner” runs at FOKE_RUNNER, and that this machine reaches it."
        if settings.FOKE_RUNNER == "local":
            mend = "Install bubblewrap and allow user namespaces."
        yield Finding("FAIL", reason, f"{mend} Or set FOKE_RUNNER=off.")
    else:
        yield Finding("ok", "It runs code.")


def _model(name: str, setting: str) -> Finding:
    """Whether its files are here or can be had. Loading it could take gigabytes from a worker."""
    import huggingface_hub as hub

    if Path(name).is_dir():
        if _has_weights(Path(name)):
            return Finding("ok", f"{name} is here.")
        return Finding("FAIL", f"The folder {name} holds no model.", f"Check {setting}.")
    try:
        cached = hub.try_to_load_from_cache(name, "config.json")
        if isinstance(cached, str) and _has_weights(Path(cached).parent):
            return Finding("ok", f"{name} is here.")
        hub.get_hf_file_metadata(hub.hf_hub_url(name, "config.json"))
    except Exception as error:  # Offline, unknown, gated or unreachable.
        mend = f"Check {setting}, and let workers reach Hugging Face or give it a folder's path."
        return Finding("FAIL", f"{name} is not here and cannot be fetched: {cause(error)}.", mend)
    return Finding("ok", f"{name} will be downloaded when it is first needed.")


def _has_weights(folder: Path) -> bool:
    return any(path.suffix in (".safetensors", ".bin") for path in folder.rglob("*"))
