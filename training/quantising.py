"""The encoder's wide products in 8 bits, with scales that no batch can change."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn

from cg_neo4j.reader.words import Pieces
from training import batches
from training.encoder import Encoder
from training.fitting import moved

#: Processors without VNNI add two products of bytes in 16 bits, where larger weights overflow.
_LARGEST_WEIGHT = 64
#: How much of each input's range moves into its weights (SmoothQuant: Xiao and others, 2023).
_SMOOTHING = 0.6
#: Added to the diagonal before rounding errors are passed on, as a share of its mean.
_DAMPING = 0.02


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(_, inputs, zero, weights, scales, bias):
        return ((inputs.round() + zero).clamp(0, 255) - zero) @ weights.float() * scales + bias

    @staticmethod
    def symbolic(graph, inputs, zero, weights, scales, bias):
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        none = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        rounded = graph.op("QuantizeLinear", inputs, one, zero)
        operator = "com.microsoft::MatMulIntegerToFloat"
        product = graph.op(operator, rounded, weights, one, scales, zero, none, bias)
        return product.setType(inputs.type().with_sizes([None, None, bias.type().sizes()[0]]))


class Quantised(nn.Module):
    """Stands in for a linear layer, given a sample of its inputs."""

    def __init__(self, layer: nn.Linear, inputs: Tensor):
        super().__init__()
        ranges = inputs.abs().amax(0).clamp(min=1e-2)
        smooth = ranges**_SMOOTHING / layer.weight.abs().amax(0) ** (1 - _SMOOTHING)
        low, high = (inputs / smooth).min(), (inputs / smooth).max()
        steps = smooth * (high - low) / 255
        weights = layer.weight.T * steps[:, None]
        scales = weights.abs().amax(0) / _LARGEST_WEIGHT
        self.register_buffer("gains", 1 / steps)
        self.register_buffer("zero", (-low * 255 / (high - low)).round().to(torch.uint8))
        self.register_buffer("weights", _rounded(weights / scales, inputs / steps))
        self.register_buffer("scales", scales)
        self.register_buffer("bias", layer.bias.detach())

    def forward(self, inputs: Tensor) -> Tensor:
        return _Product.apply(inputs * self.gains, self.zero, self.weights, self.scales, self.bias)


def _rounded(weights: Tensor, inputs: Tensor) -> Tensor:
    """Later rows make up for each row's rounding error (GPTQ: Frantar and others, 2023)."""
    moments = (inputs.T @ inputs).double()
    moments += _DAMPING * moments.diagonal().mean() * torch.eye(len(moments))
    passed = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True).float()
    weights = weights.contiguous()
    for at, row in enumerate(weights):
        whole = row.round().clamp(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)
        weights[at + 1 :].addr_(passed[at, at + 1 :], (row - whole) / passed[at, at], alpha=-1)
        weights[at] = whole
    return weights.to(torch.int8)


@torch.no_grad()
def quantised(encoder: Encoder, sample: Sequence[Pieces]) -> Encoder:
    small, seen = deepcopy(encoder).eval(), defaultdict(list)
    linear = [(name, part) for name, part in small.named_modules() if isinstance(part, nn.Linear)]
    for _, part in linear:
        part.register_forward_pre_hook(lambda part, inputs: seen[part].append(inputs[0]))
    for at in range(0, len(sample), 16):
        small(moved(batches.of_pieces(sample[at : at + 16]), "cpu"))
    for name, part in linear:
        small.set_submodule(name, Quantised(part, torch.cat(seen.pop(part))))
    return small
