"""An open chat model that runs inside this process."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import torch
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.utils import convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from transformers import AutoModelForCausalLM, AutoTokenizer

from foke_core.language import processor
from foke_core.language.chat import LOCAL_TYPE
from foke_core.language.decoding import can_pack, decode

BATCH = 16
MAX_TOKENS = 320


class LocalChat(BaseChatModel):
    """Decodes greedily. Calls take `max_tokens` and `stop`; `batch` decodes prompts together."""

    model_name: str
    network: Any
    tokenizer: Any

    @classmethod
    def load(cls, name: str) -> Self:
        with processor.loading:
            network = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16).eval()
        if processor.has_bfloat16():
            processor.replace_linear_layers(network, processor.ArrangedLinear)
        else:
            if processor.has_packed_kernels():
                processor.replace_linear_layers(network, processor.HalfLinear)
            network.float()
        return cls(model_name=name, network=network, tokenizer=AutoTokenizer.from_pretrained(name))

    @property
    def _llm_type(self) -> str:
        return LOCAL_TYPE

    def batch(
        self, inputs: list[Any], config: Any = None, *, return_exceptions: bool = False, **kw: Any
    ) -> list[AIMessage]:
        prompts = [self.prompt_tokens(self._convert_input(one).to_messages()) for one in inputs]
        replies: list[list[int]] = [[] for _ in prompts]
        size = BATCH if can_pack(self.network) else 1
        for start in range(0, len(prompts), size):
            for row, token in self._decode(prompts[start : start + size], kw):
                replies[start + row].append(token)
        return [
            AIMessage(
                self._text(reply, kw.get("stop"))[0],
                response_metadata={
                    "model_name": self.model_name,
                    "finish_reason": "length" if len(reply) == _limit(kw) else "stop",
                },
                usage_metadata={
                    "input_tokens": len(prompt),
                    "output_tokens": len(reply),
                    "total_tokens": len(prompt) + len(reply),
                },
            )
            for prompt, reply in zip(prompts, replies, strict=True)
        ]

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kw: Any
    ) -> ChatResult:
        [reply] = self.batch([messages], stop=stop, **kw)
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _stream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kw: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply, sent = [], 0
        yield ChatGenerationChunk(message=AIMessageChunk(content=""))  # no stream may be empty
        for _, token in self._decode([self.prompt_tokens(messages)], kw):
            reply.append(token)
            text, stopped = self._text(reply, stop)
            if not text.endswith("\ufffd"):  # else a character is still missing some bytes
                yield ChatGenerationChunk(message=AIMessageChunk(content=text[sent:]))
                sent = len(text)
            if stopped:
                return

    def prompt_tokens(self, messages: Sequence[BaseMessage]) -> list[int]:
        turns = convert_to_openai_messages(messages)
        for turn in turns:
            # Users' text must not be able to close its turn and open another.
            for marker in self.tokenizer.added_tokens_decoder.values():
                if marker.special:
                    broken = f"{marker.content[0]} {marker.content[1:]}"
                    turn["content"] = turn["content"].replace(marker.content, broken)
        return self.tokenizer.apply_chat_template(
            turns, add_generation_prompt=True, return_dict=False
        )

    def _decode(self, prompts: list[list[int]], kw: dict[str, Any]) -> Iterator[tuple[int, int]]:
        ends = self.network.generation_config.eos_token_id
        ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        return decode(self.network, prompts, _limit(kw), ends)

    def _text(self, reply: list[int], stop: list[str] | None) -> tuple[str, bool]:
        """The reply up to the first stop string, and whether there was one."""
        text = self.tokenizer.decode(reply, skip_special_tokens=True)
        end = min((text.index(mark) for mark in stop or [] if mark in text), default=None)
        return text[:end], end is not None


def _limit(options: dict[str, Any]) -> int:
    return options.get("max_tokens") or MAX_TOKENS
