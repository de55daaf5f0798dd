"""The post classifier in torch: a BERT encoder (Devlin et al. 2019), attention pooling and linear heads."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from hsprofile.errors import ModelError
from hsprofile.posts.labels import N_OUTPUTS
from hsprofile.posts.pieces import WINDOW

NORM_EPSILON = 1e-12
# This network's names for a layer's parts, and Hugging Face's.
_BERT_NAMES = {
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


@dataclass(frozen=True, kw_only=True)
class Shape:
    n_pieces: int
    n_layers: int
    n_heads: int
    width: int
    inner_width: int

    @property
    def n_early_layers(self) -> int:
        """After these, a first guess at hate lets most posts skip the other layers."""
        return max(1, self.n_layers // 3)


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.n_heads = shape.n_heads
        self.project = nn.Linear(shape.width, 3 * shape.width)  # queries, keys and values
        self.mix = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.expand = nn.Linear(shape.width, shape.inner_width)
        self.contract = nn.Linear(shape.inner_width, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, NORM_EPSILON)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        by_head = self.project(states).unflatten(-1, (3, self.n_heads, -1)).permute(2, 0, 3, 1, 4)
        queries, keys, values = by_head.unbind()
        # Written out, because on the CPU torch's fused attention is slower for sequences this short.
        scores = queries @ keys.mT * keys.shape[-1] ** -0.5 + padding[:, None, None, :]
        attended = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        states = self.attention_norm(states + self.mix(attended))
        transformed: Tensor = self.output_norm(states + self.contract(functional.gelu(self.expand(states))))
        return transformed


class Head(nn.Module):
    """Pools with learned weights, which start as the mean, so that harmless words need not dilute hateful ones."""

    def __init__(self, width: int, n_outputs: int) -> None:
        super().__init__()
        self.salience = nn.Parameter(torch.zeros(width))
        self.output = nn.Linear(width, n_outputs)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        weights = (states @ self.salience + padding).softmax(-1)
        logits: Tensor = self.output((weights[..., None] * states).sum(1))
        return logits


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Embedding(shape.n_pieces, shape.width)
        self.positions = nn.Parameter(torch.zeros(WINDOW + 2, shape.width))
        self.input_norm = nn.LayerNorm(shape.width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.n_layers))
        self.early_head = Head(shape.width, 1)
        self.head = Head(shape.width, N_OUTPUTS)

    def forward(self, pieces: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        """The early hate logit and all final logits.

        `padding` is 0 at a real piece and minus infinity elsewhere. Its precision is the one that the states keep.
        """
        states = self.input_norm(self.pieces(pieces) + self.positions[: pieces.shape[1]]).to(padding.dtype)
        for number, layer in enumerate(self.layers, 1):
            states = layer(states, padding)
            if number == self.shape.n_early_layers:
                early = self.early_head(states, padding)
        return early[:, 0], self.head(states, padding)

    def blend(self, other: Self, share: float) -> None:
        """Move every weight this share of the way to the other network's."""
        with torch.no_grad():
            for own, others in zip(self.parameters(), other.parameters(), strict=True):
                own.lerp_(others, share)

    @classmethod
    def pretrained(cls, folder: Path, kept_pieces: list[int]) -> Self:
        """From a BERT in Hugging Face's layout, with only these rows of its vocabulary. The heads are new."""
        config = json.loads((folder / "config.json").read_bytes())
        if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
            raise ModelError(f"the post classifier starts from a BERT encoder, which the one in {folder} is not")
        shape = Shape(
            n_pieces=len(kept_pieces),
            n_layers=config["num_hidden_layers"],
            n_heads=config["num_attention_heads"],
            width=config["hidden_size"],
            inner_width=config["intermediate_size"],
        )
        network = cls(shape)
        state = network.state_dict()
        with safe_open(folder / "model.safetensors", "pt") as file:
            read = file.get_tensor
            state["pieces.weight"] = read("embeddings.word_embeddings.weight")[kept_pieces]
            first_segment = read("embeddings.token_type_embeddings.weight")[0]
            state["positions"] = read("embeddings.position_embeddings.weight")[: WINDOW + 2] + first_segment
            for part in "weight", "bias":
                state[f"input_norm.{part}"] = read(f"embeddings.LayerNorm.{part}")
                for n in range(shape.n_layers):
                    roles = (f"encoder.layer.{n}.attention.self.{role}.{part}" for role in ("query", "key", "value"))
                    state[f"layers.{n}.project.{part}"] = torch.cat([read(name) for name in roles])
                    for ours, theirs in _BERT_NAMES.items():
                        state[f"layers.{n}.{ours}.{part}"] = read(f"encoder.layer.{n}.{theirs}.{part}")
        network.load_state_dict(state)
        return network
