"""8-bit linear layers whose result for a token does not depend on the rest of the batch."""

import warnings

import torch
from torch import Tensor, nn

# Seven-bit weights keep AVX2's pairwise 16-bit sums from saturating against eight-bit inputs.
_WEIGHT_LEVELS = 63


class Int8Linear(nn.Module):
    """torch's dynamic kernel scales by the batch's range, so each row is first mapped onto exactly [0, 1].

    With x = low + span * unit:  W x + b = span * (W unit) + low * W 1 + b.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        scales = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_LEVELS
        with warnings.catch_warnings(
            action="ignore", category=UserWarning
        ):  # deprecated, but there in the pinned torch
            quantised = torch.quantize_per_channel(weight, scales, torch.zeros(len(weight)).long(), 0, torch.qint8)
            self.packed = torch.ops.quantized.linear_prepack(quantised, None)
        self.row_sums = quantised.dequantize().sum(1)
        self.offsets = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach()
        self.weight = weight.new_empty(0)  # some architectures look up their layers' dtype here

    def forward(self, x: Tensor) -> Tensor:
        low = x.amin(-1, keepdim=True)
        unit = x - low
        span = unit.amax(-1, keepdim=True).clamp_min_(1e-12)
        y: Tensor = torch.ops.quantized.linear_dynamic(unit.div_(span), self.packed, False)
        return torch.addcmul(self.offsets, y, span, out=y).addcmul_(low, self.row_sums)


def quantise(module: nn.Module) -> None:
    """Replace every linear layer below `module`."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            quantise(child)
