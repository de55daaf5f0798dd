"""ELMo's forward pass (Peters et al. 2018), written once for numpy, which predicts, and torch, which pretrains.

Weights keep the names and shapes that they have in the official HDF5 files.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from hsprofile.paper.elmo.characters import BEGIN, END, character_ids
from hsprofile.paper.elmo.layout import cell_name
from hsprofile.paper.elmo.prefixes import Prefixes

Array: TypeAlias = Any  # numpy's or torch's
_BEGIN_ROW, _END_ROW = 0, 1


def as_rows(sentences: Sequence[Sequence[str]]) -> tuple[list[str], list[list[int]]]:
    """The distinct words, after the marks of a beginning and an end, and each sentence as positions among them."""
    rows = {BEGIN: _BEGIN_ROW, END: _END_ROW}
    numbered = [[rows.setdefault(word, len(rows)) for word in sentence] for sentence in sentences]
    return list(rows), numbered


@dataclass(frozen=True)
class BiLM:
    options: Mapping[str, Any]
    weights: Mapping[str, Array]
    xp: ModuleType = np  # the library that the weights belong to
    matmul: Callable[[Array, Array], Array] = operator.matmul

    def embed(self, words: Sequence[str]) -> Array:
        """The context-free layer: character CNN, highway layers, projection."""
        cnn = self.options["char_cnn"]
        ids = character_ids(words, self.options)
        pooled = [self._convolve(ids, number, width) for number, (width, _) in enumerate(cnn["filters"])]
        x = self.xp.concatenate(pooled, axis=1)
        x = x.clip(0) if cnn["activation"] == "relu" else self.xp.tanh(x)
        for number in range(cnn["n_highway"]):
            gate = self._sigmoid(self._dense(x, f"CNN_high_{number}", "carry"))
            change = self._dense(x, f"CNN_high_{number}", "transform").clip(0)
            x = x + gate * (change - x)
        return self._dense(x, "CNN_proj", "proj")

    def contextualise(
        self, vectors: Array, sentences: Sequence[Sequence[int]], n_layers: int, *, before: bool = False
    ) -> tuple[Array, Array]:
        """The forward and the backward state just after reading each token, or just `before`.

        `sentences` come from `as_rows`, and `vectors` embed its words. Each sentence is read from a zero state.
        """
        forward = Prefixes.of(sentences, start=_BEGIN_ROW)
        backward = Prefixes.of((sentence[::-1] for sentence in sentences[::-1]), start=_END_ROW)
        states = []
        for direction, (prefixes, tokens) in enumerate([(forward, forward.tokens), (backward, backward.tokens[::-1])]):
            x = vectors[prefixes.words]
            for layer in range(n_layers):
                output = self._lstm(x, prefixes, cell_name(direction, layer))
                x = output + x if layer and self.options["lstm"]["use_skip_connections"] else output
            states.append(x[prefixes.parents[tokens] if before else tokens.copy()])
        return states[0], states[1]

    def _convolve(self, ids: np.ndarray, number: int, width: int) -> Array:
        """Each filter's strongest response to any `width` characters of each word."""
        n_words, n_characters = ids.shape
        places = np.arange(n_characters - width + 1)[:, None] + np.arange(width)
        windows = self.weights["char_embed"][ids[:, places].transpose(1, 0, 2)].reshape(len(places) * n_words, -1)
        kernel = self.weights[f"CNN/W_cnn_{number}"].reshape(windows.shape[1], -1)
        responses = self.matmul(windows, kernel).reshape(len(places), n_words, -1)
        return self.xp.amax(responses, 0) + self.weights[f"CNN/b_cnn_{number}"]

    def _lstm(self, x: Array, prefixes: Prefixes, name: str) -> Array:
        """One projected LSTM layer as TensorFlow's LSTMCell has it: gates i, j, f, o, and a forget bias of 1."""
        xp, lstm = self.xp, self.options["lstm"]
        kernel, bias, projection = (self.weights[f"{name}/{part}"] for part in ("W_0", "B", "W_P_0"))
        state, memory, states = xp.zeros_like(x[:1]), xp.zeros_like(projection.T[:1]), []
        for rows, parents in prefixes.steps():
            gates = self.matmul(xp.concatenate([x[rows], state[parents]], axis=1), kernel) + bias
            i, j, f, o = gates.reshape(len(gates), 4, -1).swapaxes(0, 1)
            memory = self._sigmoid(f + 1) * memory[parents] + self._sigmoid(i) * xp.tanh(j)
            memory = _clipped(memory, lstm.get("cell_clip"))
            state = self.matmul(self._sigmoid(o) * xp.tanh(memory), projection)
            state = _clipped(state, lstm.get("proj_clip"))
            states.append(state)
        return xp.concatenate(states)

    def _dense(self, x: Array, layer: str, part: str) -> Array:
        return self.matmul(x, self.weights[f"{layer}/W_{part}"]) + self.weights[f"{layer}/b_{part}"]

    def _sigmoid(self, x: Array) -> Array:
        return 0.5 * self.xp.tanh(0.5 * x) + 0.5


def _clipped(x: Array, limit: float | None) -> Array:
    """As in AllenNLP, a limit of 0 or null is no limit."""
    return x.clip(-limit, limit) if limit else x
