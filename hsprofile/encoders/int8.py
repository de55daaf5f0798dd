"""8-bit linear layers whose result for a token does not depend on the rest of the batch."""

import torch
from torch import Tensor, nn

from hsprofile.encoders.products import integer_matmul

# Seven-bit weights keep AVX2's pairwise 16-bit sums from saturating against eight-bit inputs.
_WEIGHT_LEVELS = 63
_INPUT_LEVELS = 255


class Int8Linear(nn.Module):
    """Each row of the input is spread over the 256 levels by its own range, not by the batch's.

    With x = low + step * levels:  W x + b = step * (W levels) + low * W 1 + b.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self.scales = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_LEVELS
        levels = (weight / self.scales[:, None]).round()
        self.levels = levels.T.to(torch.int8).contiguous().numpy()
        self.row_sums = levels.sum(1) * self.scales
        self.offsets = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach()
        self.weight = weight.new_empty(0)  # some architectures look up their layers' dtype here

    def forward(self, x: Tensor) -> Tensor:
        low = x.amin(-1, keepdim=True)
        raised = x - low
        step = raised.amax(-1, keepdim=True).clamp_min_(1e-12) / _INPUT_LEVELS
        levels = raised.div_(step).round_().to(torch.uint8).reshape(-1, x.shape[-1])
        sums = integer_matmul(levels.numpy(), self.levels, n_threads=torch.get_num_threads())
        y = torch.from_numpy(sums).reshape(*x.shape[:-1], -1).float().mul_(self.scales)
        return torch.addcmul(self.offsets, y, step, out=y).addcmul_(low, self.row_sums)


def quantise(module: nn.Module) -> None:
    """Replace every linear layer below `module`."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            quantise(child)
