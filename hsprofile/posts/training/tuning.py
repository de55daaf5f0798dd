"""Fine-tune the network, with checkpoints."""

import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from hsprofile import atomic
from hsprofile.posts.labels import ABUSE, HATE, KIND, TARGET
from hsprofile.posts.pieces import PAD
from hsprofile.posts.training.batches import BATCH_SIZE, Batch
from hsprofile.posts.training.network import Network

HEAD_BOOST, WARM_UP = 10, 0.06
_STEPS_PER_CHECKPOINT = 250


class Objective(nn.Module):
    """The summed losses of the heads that a post has labels for.

    Each `text,label` file gets a bias of its own, so that its base rate does not move the shared cut.
    """

    def __init__(self, network: Network, n_sources: int) -> None:
        super().__init__()
        self.network = network
        self.biases = nn.Embedding(n_sources + 1, 1, padding_idx=0)
        nn.init.zeros_(self.biases.weight)

    def forward(self, batch: Batch) -> Tensor:
        def column(name: str) -> Tensor:
            return torch.tensor([getattr(example, name) for example, _ in batch], device=self.biases.weight.device)

        early, logits = run(self.network, [pieces for _, pieces in batch])
        bias, hate = self.biases(column("source"))[:, 0], column("hate")
        total = (
            _binary_loss(logits[:, HATE] + bias, hate)
            + 0.3 * _binary_loss(early + bias, hate)
            + 0.5 * _binary_loss(logits[:, ABUSE] + bias, column("abuse"))
            + 0.6 * functional.cross_entropy(logits[:, KIND], column("kind"), reduction="sum")
            + 0.3 * functional.cross_entropy(logits[:, TARGET], column("target"), reduction="sum")
        )
        return total / len(batch)


def _binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    known = ~labels.isnan()
    return functional.binary_cross_entropy_with_logits(logits[known], labels[known].float(), reduction="sum")


def run(network: Network, windows: list[list[int]]) -> tuple[Tensor, Tensor]:
    """The network's logits for windows of any lengths, in half precision where the hardware has it."""
    device, length = network.positions.device, max(map(len, windows))
    pieces = torch.tensor([window + [PAD] * (length - len(window)) for window in windows], device=device)
    half = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(device.type, torch.bfloat16, enabled=half):
        early, logits = network(
            pieces, torch.where(pieces == PAD, -torch.inf, 0).to(torch.bfloat16 if half else torch.float)
        )
    return early.float(), logits.float()


def tune(
    objective: Objective,
    batches: Iterable[Batch],
    *,
    n_steps: int,
    rate: float,
    checkpoint: Path,
    say: Callable[[str], None],
) -> None:
    """AdamW, with a warm-up and then linear decay. Goes on from `checkpoint` if that exists."""
    groups: dict[float, list[Tensor]] = {rate: [], rate * HEAD_BOOST: []}
    for name, parameter in objective.named_parameters():
        is_head = "head." in name or name.startswith("biases")
        groups[rate * HEAD_BOOST if is_head else rate].append(parameter)
    optimiser = torch.optim.AdamW([{"params": group} for group in groups.values()], fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        objective.load_state_dict(saved["weights"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
        say(f"going on from example {done * BATCH_SIZE:,}")

    started, losses = time.monotonic(), []
    for step, batch in enumerate(islice(batches, done, None), done + 1):
        pace = min(step / (WARM_UP * n_steps), (n_steps + 1 - step) / ((1 - WARM_UP) * n_steps), 1)
        for group, peak in zip(optimiser.param_groups, groups, strict=True):
            group["lr"] = peak * pace
        loss = objective(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(objective.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % _STEPS_PER_CHECKPOINT == 0 or step == n_steps:
            with atomic.new_file(checkpoint) as draft:
                torch.save(
                    {"weights": objective.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, draft
                )
            minutes_left = (time.monotonic() - started) / (step - done) * (n_steps - step) / 60
            say(f"{step * BATCH_SIZE:,} examples: loss {sum(losses) / len(losses):.3f}, {minutes_left:.0f} min left")
            losses.clear()
