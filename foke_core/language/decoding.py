"""Greedy decoding of several prompts at once.

The prompts lie end to end in one sequence, and a mask keeps each from seeing the others. So their
common opening is computed and stored once, nothing is padded, and a finished reply costs nothing.
"""

import math
from collections.abc import Collection, Iterator
from os.path import commonprefix
from typing import Any

import torch
from transformers import Cache, DynamicCache, DynamicLayer

from foke_core.language.pausing import offer_pause

SHARED = -1  # the owner of the tokens that open every prompt
PIECE = 128  # tokens read at a time, so that the next pause is never far off


def can_pack(model: Any) -> bool:
    """A mask does not separate prompts in a layer that is recurrent or has a window."""
    return all(type(layer) is DynamicLayer for layer in DynamicCache(config=model.config).layers)


def decode(
    model: Any, prompts: list[list[int]], limit: int, ends: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Yields (index of a prompt, next token of its reply), until each ends or has `limit`."""
    shared = len(commonprefix([prompt[:-1] for prompt in prompts])) if len(prompts) > 1 else 0
    sequence = _Sequence(model, prompts, limit, shared)
    if shared:
        sequence.read(prompts[0][:shared], SHARED, 0)
    latest = {row: sequence.read(one[shared:], row, shared) for row, one in enumerate(prompts)}
    for step in range(limit):
        live = {row: token for row, token in latest.items() if token not in ends}
        yield from live.items()
        if not live or step == limit - 1:
            return
        places = [len(prompts[row]) + step for row in live]
        tokens = sequence.feed(list(live.values()), list(live), places, wanted=len(live))
        latest = dict(zip(live, tokens, strict=True))


class _Sequence:
    def __init__(self, model: Any, prompts: list[list[int]], limit: int, shared: int) -> None:
        self.model = model
        self.packed = len(prompts) > 1
        self.owners = torch.zeros(0, dtype=torch.long)
        self.cache = DynamicCache(config=model.config)
        if can_pack(model):
            room = shared + sum(len(prompt) - shared + limit for prompt in prompts)
            self.cache = Cache(layers=[_ReservedLayer(room) for _ in self.cache.layers])

    def read(self, tokens: list[int], owner: int, first_place: int) -> int:
        """Append one prompt's tokens; gives the likeliest next."""
        size = math.ceil(len(tokens) / math.ceil(len(tokens) / PIECE))
        for start in range(0, len(tokens), size):
            piece, place = tokens[start : start + size], first_place + start
            places = list(range(place, place + len(piece)))
            [following] = self.feed(piece, [owner] * len(piece), places, wanted=1)
        return following

    def feed(
        self, tokens: list[int], owners: list[int], places: list[int], wanted: int
    ) -> list[int]:
        """Append tokens; gives the likeliest successor of each of the last `wanted`."""
        offer_pause()
        with torch.inference_mode():
            output = self.model(
                input_ids=torch.tensor([tokens]),
                position_ids=torch.tensor([places]),
                attention_mask=self._mask(torch.tensor(owners)) if self.packed else None,
                cache=self.cache,
                logits_to_keep=wanted,
            )
        return output.logits[0, -wanted:].argmax(-1).tolist()

    def _mask(self, owners: torch.Tensor) -> torch.Tensor:
        earlier = len(self.owners)
        self.owners = torch.cat([self.owners, owners])
        visible = ((self.owners == owners[:, None]) | (self.owners == SHARED)).tril(earlier)
        # Attention costs as much for a masked token. So when most are masked, as they are while
        # one prompt is read, the cache hands over only the others.
        needed = visible.any(dim=0).nonzero()[:, 0]
        few = len(needed) < len(self.owners) / 3
        for layer in self.cache.layers:
            layer.needed = needed if few else None
        visible = visible[:, needed] if few else visible
        return torch.where(visible, 0.0, -torch.inf).to(self.model.dtype)[None, None]


class _ReservedLayer(DynamicLayer):
    """Keys and values in memory reserved once; the stock layer copies them all at each token."""

    def __init__(self, room: int) -> None:
        super().__init__()
        self.room = room
        self.needed: torch.Tensor | None = None

    def update(self, keys: torch.Tensor, values: torch.Tensor, *_: Any, **__: Any) -> Any:
        if not self.is_initialized:
            self.lazy_initialization(keys, values)
            self.stores = [
                new.new_empty(*new.shape[:2], self.room, new.shape[3]) for new in (keys, values)
            ]
        start = self.get_seq_length()
        end = start + keys.shape[2]
        for store, new in zip(self.stores, (keys, values), strict=True):
            store[:, :, start:end] = new
        self.keys, self.values = (store[:, :, :end] for store in self.stores)
        if self.needed is None:
            return self.keys, self.values
        return self.keys[:, :, self.needed], self.values[:, :, self.needed]
