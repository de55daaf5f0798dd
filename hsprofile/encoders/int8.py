"""8-bit linear layers whose result for a token does not depend on the rest of the batch."""

import torch
from torch import Tensor, nn

from hsprofile.encoders.products import integer_matmul

# Seven-bit weights keep AVX2's pairwise 16-bit sums from saturating against eight-bit inputs.
_WEIGHT_LEVELS = 63
_INPUT_STEP = torch.tensor(1 / 255)


class Int8Linear(nn.Module):
    """Each row of the input is spread over the 256 levels by its own range, not by the batch's.

    With x = low + span * unit:  W x + b = span * (W unit) + low * W 1 + b. Saved models were trained on these very
    roundings, and one level more or less in an early layer spreads, so the order of the steps matters.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        scales = weight.abs().amax(1, keepdim=True).clamp_min(1e-12) / _WEIGHT_LEVELS
        levels = (weight * scales.reciprocal()).round()
        self.levels = levels.T.to(torch.int8).contiguous().numpy()
        self.scales = scales.flatten() * _INPUT_STEP
        self.row_sums = (levels * scales).sum(1)
        self.offsets = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach()
        self.weight = weight.new_empty(0)  # some architectures look up their layers' dtype here

    def forward(self, x: Tensor) -> Tensor:
        low = x.amin(-1, keepdim=True)
        unit = x - low
        span = unit.amax(-1, keepdim=True).clamp_min_(1e-12)
        levels = unit.div_(span).mul_(_INPUT_STEP.reciprocal()).round_().to(torch.uint8).reshape(-1, x.shape[-1])
        sums = integer_matmul(levels.numpy(), self.levels, n_threads=torch.get_num_threads())
        y = torch.from_numpy(sums).reshape(*x.shape[:-1], -1).float().mul_(self.scales)
        return torch.addcmul(self.offsets, y, span, out=y).addcmul_(low, self.row_sums)


def quantise(module: nn.Module) -> None:
    """Replace every linear layer below `module`."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            quantise(child)
