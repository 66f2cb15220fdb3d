"""The two small networks that read homework. They score text and write none, so take no orders."""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

from foke_core.assessment.scorers import Prediction
from foke_core.language import processor

ALTERNATIVES = 300


def _load(kind: Any, name: str) -> Any:
    # Asked for another type, transformers makes it torch's default, and a fit may be running.
    network = kind.from_pretrained(name, dtype=torch.float32).eval()
    if processor.has_bfloat16():
        for weights in network.parameters():  # not the buffers, which hold exact positions
            weights.data = weights.data.bfloat16()
        processor.replace_linear_layers(network, processor.ArrangedLinear)
    return network


class LanguageModel:
    def __init__(self, name: str) -> None:
        self._network = _load(AutoModelForCausalLM, name)
        self._tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        self._tokenizer.encode_special_tokens = True  # so that they are text like any other
        self._opening = self._ids("\n")[-1]

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def _read(self, rows: list[list[int]]) -> tuple[Any, Any]:
        """The log chance of every token at each place, and the states of an early layer."""
        width = max(map(len, rows))
        given = [([self._opening, *row] + [self._opening] * width)[:width] for row in rows]
        found = self._network(torch.tensor(given), use_cache=False, output_hidden_states=True)
        early = found.hidden_states[round(len(found.hidden_states) / 4)]
        return found.logits.log_softmax(-1, dtype=torch.float32), early.float()

    @torch.inference_mode()
    def predict(self, text: str, limit: int) -> Prediction:
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        ids = encoded.ids[:limit]
        [chances], [states] = self._read([ids])

        def alternatives(place: int) -> dict[str, float]:
            best = chances[place].topk(ALTERNATIVES)
            pieces = self._tokenizer.decode_batch(best.indices[:, None].tolist())
            return dict(zip(pieces, best.values.tolist(), strict=True))

        own = chances[range(len(ids)), ids].numpy()
        manner = states[1:].sum(0).numpy() / max(1, len(ids) - 1)  # the first state is an outlier
        spans = np.array(encoded.offsets[:limit])
        return Prediction(np.array(ids), spans, own, manner, alternatives)

    @torch.inference_mode()
    def likelihoods(self, texts: Sequence[str]) -> list[float]:
        rows = [self._ids(text) for text in texts]
        chances = self._read(rows)[0] if rows else []
        return [float(chances[at][range(len(row)), row].sum()) for at, row in enumerate(rows)]


class InferenceModel:
    def __init__(self, name: str) -> None:
        self._network = _load(AutoModelForSequenceClassification, name)
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        labels = {label.lower(): at for label, at in self._network.config.label2id.items()}
        self._order = [labels["entailment"], labels["contradiction"]]
        self._lock = Lock()  # the tokenizer serves one caller at a time

    @torch.inference_mode()
    def judge(self, premise: str, statement: str) -> tuple[float, float]:
        with self._lock:
            given = self._tokenizer(
                premise, statement, truncation=True, max_length=256, return_tensors="pt"
            )
        chances = self._network(**given).logits[0].float().log_softmax(-1)
        follows, contradicts = chances[self._order].tolist()
        return follows, contradicts


_language_model, _inference_model = cache(LanguageModel), cache(InferenceModel)


def language_model(name: str) -> LanguageModel:
    with processor.loading:
        return _language_model(name)


def inference_model(name: str) -> InferenceModel:
    with processor.loading:
        return _inference_model(name)
