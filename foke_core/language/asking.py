"""Ask a chat model many things at once, and accept only replies that parse."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import TypeVar

from langchain_core.exceptions import ContextOverflowError, ModelInvalidRequestError
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.runnables import Runnable

T = TypeVar("T")
CONCURRENT_REQUESTS = 8
# Integrations that lack LangChain's common errors and finish reasons have these.
_REFUSALS = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)
_FINISH_KEYS = ("normalized_finish_reason", "finish_reason", "done_reason")


class Unusable(ValueError):
    """A reply in the wrong form. The message tells the model what to do instead."""


def ask_all(
    chat: Runnable,
    prompts: Sequence[list[BaseMessage]],
    parse: Callable[[int, str], T],
) -> list[T | None]:
    """`parse(index of the prompt, reply)` for each prompt, or None where two tries were unusable.

    A server that is down, times out or refuses everything raises, so the caller can come back.
    """
    results: list[T | None] = [None] * len(prompts)
    pending = dict(enumerate(prompts))
    for _ in range(2):
        replies = chat.batch(
            list(pending.values()),
            {"max_concurrency": CONCURRENT_REQUESTS},
            return_exceptions=True,
        )
        if replies and all(map(_is_refusal, replies)):
            # A wrong option or a spent credit is a "bad request" too, and no fault of the prompts.
            chat.invoke("Reply with OK.")
        asked, pending = pending, {}
        for (index, prompt), reply in zip(asked.items(), replies, strict=True):
            if isinstance(reply, Exception):
                # One refused prompt, too long or filtered, must not hold up the others for ever.
                if not _is_refusal(reply):
                    raise reply
                continue
            try:
                results[index] = parse(index, _whole_lines(reply))
            except Unusable as fault:
                pending[index] = [*prompt, AIMessage(reply.text), HumanMessage(str(fault))]
    return results


def _is_refusal(reply: object) -> bool:
    known = isinstance(reply, ModelInvalidRequestError | ContextOverflowError)
    return known or getattr(reply, "status_code", None) in _REFUSALS


def _whole_lines(reply: AIMessage) -> str:
    reasons = map(reply.response_metadata.get, _FINISH_KEYS)
    cut_short = any(reason in ("length", "MAX_TOKENS", "content_filter") for reason in reasons)
    return (reply.text.rpartition("\n")[0] or reply.text) if cut_short else reply.text
