"""Tracers as bytes: safetensors, which holds named arrays and so cannot run code."""

from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints
from zlib import crc32

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from foke_core.tracing.base import Tracer
from foke_core.tracing.tracers import tracer_class

FORMAT = 1  # raise it when a tracer's arrays or their meaning change


class BadModel(ValueError):
    """The bytes are damaged, or of another version of FOKE or its libraries. Fit it again."""


def to_bytes(tracer: Tracer) -> bytes:
    header = {"format": np.array([FORMAT]), "name": np.frombuffer(tracer.name.encode(), np.uint8)}
    arrays = header | _flatten(tracer, "model")
    return save(arrays | {"checksum": np.array([_checksum(arrays)])})


def from_bytes(data: bytes) -> Tracer:
    try:
        arrays = load(bytes(data))
        if arrays.pop("checksum").item() != _checksum(arrays):
            raise ValueError("checksum")
        version, name = arrays["format"].item(), arrays["name"].tobytes().decode()
    except (SafetensorError, KeyError, ValueError) as error:
        raise BadModel("The stored model is damaged.") from error
    if version != FORMAT:
        raise BadModel(f"The stored model has format {version}, and this FOKE reads {FORMAT}.")
    try:
        tracer = _build(tracer_class(name), arrays, "model")
        tracer.predict([], [""], {})  # LightGBM and torch read their parts only now
    except (ImportError, MemoryError):
        raise  # a fault of this process, and not of the model
    except Exception as error:
        raise BadModel("This FOKE's libraries cannot run the stored model.") from error
    return tracer


def _checksum(arrays: dict[str, np.ndarray]) -> int:
    total = 0
    for name, array in sorted(arrays.items()):
        total = crc32(f"{name} {array.dtype} {array.shape}".encode() + array.tobytes(), total)
    return total


def _flatten(value: Any, path: str) -> dict[str, np.ndarray]:
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if not isinstance(value, dict):
        return {path: np.asarray(value, order="C")}
    parts = (_flatten(part, f"{path}/{name}") for name, part in value.items())
    return {name: array for part in parts for name, array in part.items()}


def _build(kind: Any, arrays: dict[str, np.ndarray], path: str) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(*(_build(hints[f.name], arrays, f"{path}/{f.name}") for f in fields(kind)))
    if kind == dict[str, np.ndarray]:
        own = f"{path}/"
        return {key.removeprefix(own): one for key, one in arrays.items() if key.startswith(own)}
    return kind(arrays[path].item()) if kind in (float, int, bool) else arrays[path]
