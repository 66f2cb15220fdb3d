"""Ask a chat model many things at once, and accept only replies that parse."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.runnables import Runnable

T = TypeVar("T")
CONCURRENT_REQUESTS = 8


class Unusable(ValueError):
    """A reply in the wrong form. The message tells the model what to do instead."""


def ask_all(
    chat: Runnable,
    prompts: Sequence[list[BaseMessage]],
    parse: Callable[[int, str], T],
) -> list[T | None]:
    """`parse(index of the prompt, reply)` for each prompt, or None where two tries were unusable.

    A server that is down or times out raises, so that the caller can come back later.
    """
    results: list[T | None] = [None] * len(prompts)
    pending = dict(enumerate(prompts))
    for _ in range(2):
        replies = chat.batch(
            list(pending.values()),
            {"max_concurrency": CONCURRENT_REQUESTS},
            return_exceptions=True,
        )
        asked, pending = pending, {}
        for (index, prompt), reply in zip(asked.items(), replies, strict=True):
            if isinstance(reply, Exception):
                # One refused prompt, too long or filtered, must not hold up the others for ever.
                if getattr(reply, "status_code", None) != HTTPStatus.BAD_REQUEST:
                    raise reply
                continue
            try:
                results[index] = parse(index, _whole_lines(reply))
            except Unusable as fault:
                pending[index] = [*prompt, AIMessage(reply.text), HumanMessage(str(fault))]
    return results


def _whole_lines(reply: AIMessage) -> str:
    cut_short = reply.response_metadata.get("finish_reason") == "length"
    return (reply.text.rpartition("\n")[0] or reply.text) if cut_short else reply.text
