"""The encoder that runs a sentence-transformers model on the CPU."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from foke_core.language import processor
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
    def __init__(self, name: str) -> None:
        self.name = name
        original = SentenceTransformer(name, device="cpu")
        quick = _quicker(original)
        agreement = (_encode(original, _CHECKS) * _encode(quick, _CHECKS)).sum(axis=1)
        self._model = quick if agreement.min() >= FAITHFUL else original

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        distinct = list(dict.fromkeys(texts))
        rows: dict[str, np.ndarray] = {}
        for batch in self._batches(distinct):
            rows.update(zip(batch, _encode(self._model, batch), strict=True))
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


@torch.inference_mode()
def _encode(model: Any, texts: list[str]) -> np.ndarray:
    return unit(model.eval()(model.preprocess(texts))["sentence_embedding"].float().numpy())


def _quicker(original: Any) -> Any:
    model = copy.deepcopy(original)
    if processor.has_bfloat16():
        processor.replace_linear_layers(model.to(torch.bfloat16), processor.ArrangedLinear)
    elif processor.has_packed_kernels():
        peaks = _input_peaks(model)
        processor.replace_linear_layers(
            model,
            lambda layer: processor.IntegerLinear(layer, peaks[layer]) if layer in peaks else layer,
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
