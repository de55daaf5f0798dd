"""ELMo's forward pass. Weights keep the names and shapes that they have in the official HDF5 files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence

from hsprofile.paper.elmo.layout import cell_name

# No tokeniser yields white space, so these cannot collide with a word.
BEGIN, END = "\nbegin", "\nend"
_BOUNDARY_CHARACTERS = {BEGIN: [256], END: [257]}
_WORD_START, _WORD_END, _PADDING = 258, 259, 260


@dataclass(frozen=True)
class Packing:
    """Sentences laid out step by step, longest first, so that the LSTM never works on padding."""

    sizes: list[int]  # how many sentences are still running at each step
    orders: tuple[Tensor, Tensor]  # for each direction, the token read at each packed position

    @classmethod
    def of(cls, lengths: Sequence[int]) -> "Packing":
        length = torch.tensor(lengths)
        end, step = length.cumsum(0)[:, None], torch.arange(max(lengths))
        forward, backward = (
            pack_padded_sequence(order, length, batch_first=True, enforce_sorted=False)
            for order in (end - length[:, None] + step, end - 1 - step)
        )
        return cls(forward.batch_sizes.tolist(), (forward.data, backward.data))


@dataclass(frozen=True)
class BiLM:
    options: Mapping[str, Any]
    weights: Mapping[str, Tensor]

    def characters(self, words: Sequence[str]) -> Tensor:
        """Character ids, padded only as far as can change the maximum over any filter."""
        cnn = self.options["char_cnn"]
        limit = cnn["max_characters_per_token"]
        spellings = [_BOUNDARY_CHARACTERS.get(word) or word.encode(errors="ignore")[: limit - 2] for word in words]
        widest = max(width for width, _ in cnn["filters"])
        ids = np.full((len(words), min(limit, max(map(len, spellings)) + 2 + widest)), _PADDING)
        for row, spelling in zip(ids, spellings, strict=True):
            row[: len(spelling) + 2] = [_WORD_START, *spelling, _WORD_END]
        return torch.from_numpy(ids)

    def embed(self, characters: Tensor) -> Tensor:
        """The context-free layer: character CNN, highway layers, projection."""
        cnn, w = self.options["char_cnn"], self.weights
        letters = functional.embedding(characters, w["char_embed"])
        pooled = []
        for i, (width, _) in enumerate(cnn["filters"]):
            windows = letters.unfold(1, width, 1).transpose(2, 3).flatten(2)
            pooled.append((windows @ w[f"CNN/W_cnn_{i}"].flatten(0, 2)).max(1).values + w[f"CNN/b_cnn_{i}"])
        x: Tensor = getattr(torch, cnn["activation"])(torch.cat(pooled, 1))
        for i in range(cnn["n_highway"]):
            gate = torch.addmm(w[f"CNN_high_{i}/b_carry"], x, w[f"CNN_high_{i}/W_carry"]).sigmoid()
            change = torch.addmm(w[f"CNN_high_{i}/b_transform"], x, w[f"CNN_high_{i}/W_transform"]).relu()
            x = torch.lerp(x, change, gate)
        return torch.addmm(w["CNN_proj/b_proj"], x, w["CNN_proj/W_proj"])

    def contextualise(self, tokens: Tensor, lengths: Sequence[int], n_layers: int) -> Tensor:
        """Both directions' states, joined, for sentences laid end to end. Every sentence starts from zero state."""
        packing, directions = Packing.of(lengths), []
        for direction, order in enumerate(packing.orders):
            x = tokens[order]
            for layer in range(n_layers):
                output = self._lstm(x, packing.sizes, cell_name(direction, layer))
                x = output + x if layer and self.options["lstm"]["use_skip_connections"] else output
            directions.append(x[order.argsort()])
        return torch.cat(directions, 1)

    def _lstm(self, x: Tensor, sizes: list[int], name: str) -> Tensor:
        """One projected LSTM layer as TensorFlow's LSTMCell has it: gates i, j, f, o, and a forget bias of 1."""
        lstm = self.options["lstm"]
        kernel, bias, projection = (self.weights[f"{name}/{part}"] for part in ("W_0", "B", "W_P_0"))
        state, memory, states = x.new_zeros(sizes[0], x.shape[1]), x.new_zeros(sizes[0], lstm["dim"]), []
        for inputs in torch.split(x, sizes):
            n = len(inputs)
            i, j, f, o = torch.addmm(bias, torch.cat([inputs, state[:n]], 1), kernel).chunk(4, 1)
            memory = torch.addcmul((f + 1).sigmoid() * memory[:n], i.sigmoid(), j.tanh())
            memory = memory.clamp(-lstm["cell_clip"], lstm["cell_clip"])
            state = ((o.sigmoid() * memory.tanh()) @ projection).clamp(-lstm["proj_clip"], lstm["proj_clip"])
            states.append(state)
        return torch.cat(states)
