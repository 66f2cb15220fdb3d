"""Quicker linear layers for the CPU at hand."""

import warnings
from collections.abc import Callable
from threading import Lock
from typing import Any

import torch

WEIGHT_LEVELS = 63  # seven bits, since the sums of eight overflow in AVX2

# While it loads a model, transformers patches its own classes for every thread.
loading = Lock()


def has_bfloat16() -> bool:
    """Without these instructions bfloat16 is emulated, and slower than float32."""
    present = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    # The environment can forbid them, with ATEN_CPU_CAPABILITY or ONEDNN_MAX_CPU_ISA.
    allowed = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return bool(present and allowed and torch.ops.mkldnn._is_mkldnn_bf16_supported())


def has_packed_kernels() -> bool:
    """Whether HalfLinear and IntegerLinear can run."""
    return torch.backends.cpu.get_cpu_capability().startswith("AVX")


def replace_linear_layers(network: Any, replacement: Callable[[Any], Any]) -> None:
    names = [name for name, part in network.named_modules() if isinstance(part, torch.nn.Linear)]
    for name in names:
        network.set_submodule(name, replacement(network.get_submodule(name)))


class ArrangedLinear(torch.nn.Module):
    """Bfloat16 weights laid out once as the CPU reads them; stock layers do so at each call."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.bias = None if layer.bias is None else layer.bias.detach()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), 16)
        self.weight = layer.weight.new_empty(0)  # T5 asks a layer for its weight's type

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.packed, self.bias, "none", [], "")


class HalfLinear(torch.nn.Module):
    """Float32 arithmetic on weights stored in 16 bits. Decoding is bound by reading the weights."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        bias = None if layer.bias is None else layer.bias.detach().float()
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach().float(), bias)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.quantized.linear_dynamic_fp16(inputs, self.packed)


class IntegerLinear(torch.nn.Module):
    """Eight-bit arithmetic that stays close to float32.

    A few input channels are far larger than the rest, and would leave those no precision. So part
    of each channel's usual size, `peaks`, moves into the weights, and each token has its own scale.
    """

    def __init__(self, layer: Any, peaks: torch.Tensor) -> None:
        super().__init__()
        self.shrink = peaks.clamp(min=float(peaks.median())).rsqrt()
        self.bias = torch.zeros(1) if layer.bias is None else layer.bias.detach()
        weight = layer.weight.detach() / self.shrink
        scales = weight.abs().amax(1).clamp(min=1e-9).double() / WEIGHT_LEVELS
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "torch.quantize_per_tensor")  # torch is pinned
            rounded = torch.quantize_per_channel(
                weight, scales, torch.zeros(len(weight), dtype=torch.long), 0, torch.qint8
            )
        self.packed = torch.ops.quantized.linear_prepack(rounded, None)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        even = inputs * self.shrink
        size = torch.maximum(even.amax(-1, keepdim=True), -even.amin(-1, keepdim=True)) + 1e-9
        product = torch.ops.quantized.linear_dynamic(even.div_(size), self.packed)
        return torch.addcmul(self.bias, product, size, out=product)
