"""The encoder that runs a sentence-transformers model on the CPU."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from foke_core.language import processor
from foke_core.language.current import ENGLISH
from foke_core.language.vectors import unit

BATCH_TOKENS = 1024  # small enough to stay in the CPU's cache
FAITHFUL = 0.99  # the least cosine between the quick model's vectors and the original's

_TYPICAL = (
    "Cells turn sugar and oxygen into energy. Why did the treaty of 1648 end the war? "
    r"Solve \(3x^2 - 5 = \frac{7}{2}\), then check the answer (see Table 4.1). "
    "for name in sorted(names): print(name[0], len(name))  # A loop visits each item once."
)
_CHECKS = ["Supply and demand", "Explain how a random sample of 40 voters can estimate a mean."]


class SentenceEncoder:
    language = ENGLISH  # a wrapper gives it a course's

    def __init__(self, name: str) -> None:
        self.name = name
        with processor.loading:
            original = SentenceTransformer(name, device="cpu")
        quick = _quicker(original)
        agreement = (_encode(original, _CHECKS) * _encode(quick, _CHECKS)).sum(axis=1)
        self._model = quick if agreement.min() >= FAITHFUL else original

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        rows: dict[str, np.ndarray] = {}
        batches = list(self._batches(distinct))
        for batch, vectors in zip(batches, _encode_all(self._model, batches), strict=True):
            rows.update(zip(batch, vectors, strict=True))
        shape = len(texts), self._model.get_embedding_dimension()
        return np.array([rows[text] for text in texts], dtype=np.float32).reshape(shape)

    def _batches(self, texts: list[str]) -> Iterator[list[str]]:
        """Texts with the same number of tokens go together, so that none is padded."""
        by_length = defaultdict(list)
        limit = self._model.max_seq_length
        for text in texts:
            tokens = self._model.tokenizer(text, truncation=True, max_length=limit)["input_ids"]
            by_length[len(tokens)].append(text)
        for length, alike in by_length.items():
            size = max(1, BATCH_TOKENS // max(1, length))
            yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _encode_all(model: Any, batches: list[list[str]]) -> list[np.ndarray]:
    """A core for each batch does better than all cores on one, if there are batches enough."""
    threads = torch.get_num_threads()
    if threads == 1 or len(batches) < 2 * threads:
        return [_encode(model, batch) for batch in batches]
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            # The tokenizer serves one caller at a time, so it stays on this thread.
            return list(pool.map(partial(_embed, model), map(model.preprocess, batches)))
    finally:
        torch.set_num_threads(threads)


def _encode(model: Any, texts: list[str]) -> np.ndarray:
    return _embed(model, model.preprocess(texts))


@torch.inference_mode()
def _embed(model: Any, tokens: Any) -> np.ndarray:
    return unit(model.eval()(tokens)["sentence_embedding"].float().numpy())


def _quicker(original: Any) -> Any:
    model = copy.deepcopy(original)
    if processor.has_bfloat16():
        processor.replace_linear_layers(model.to(torch.bfloat16), processor.ArrangedLinear)
    elif processor.has_packed_kernels():
        peaks = _input_peaks(model)
        # The few layers with the most uneven inputs cause much of the error, so they stay exact.
        by_evenness = sorted(peaks, key=lambda layer: peaks[layer].max() / peaks[layer].median())
        even = by_evenness[: len(peaks) * 11 // 12]
        processor.replace_linear_layers(
            model,
            lambda layer: processor.IntegerLinear(layer, peaks[layer]) if layer in even else layer,
        )
    return model


def _input_peaks(model: Any) -> dict[Any, torch.Tensor]:
    """The largest value that each input channel of each linear layer takes on a typical text."""
    peaks = {}

    def record(layer: Any, inputs: Any) -> None:
        peaks[layer] = inputs[0].abs().flatten(end_dim=-2).amax(0).clamp(min=1e-3)

    layers = (part for part in model.modules() if isinstance(part, torch.nn.Linear))
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    _encode(model, [_TYPICAL])
    for hook in hooks:
        hook.remove()
    return peaks
