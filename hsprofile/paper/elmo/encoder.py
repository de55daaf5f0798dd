"""ELMo as an encoder of feeds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from hsprofile.encoders.base import Encoder
from hsprofile.encoders.cache import Recent, digest
from hsprofile.encoders.products import matmul
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import InputError
from hsprofile.paper.elmo import layout
from hsprofile.paper.elmo.network import BiLM, as_rows
from hsprofile.text.tokens import Sentence

T = TypeVar("T")

MAX_TOKENS = 1024  # a longer post is read in parts, side by side: the LSTM takes as long for one token as for many
_SENTENCES_PER_BATCH = 256
_WORDS_PER_BATCH = 128
_MAX_CACHED_WORDS = 60_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Elmo(Encoder):
    """`layer` 0 is the character CNN, then come the LSTM layers; None is the last."""

    options: dict[str, Any] = field(repr=False)
    weights: dict[str, np.ndarray] = field(repr=False)
    layer: int | None = None

    @classmethod
    def open(cls, folder: Path, *, layer: int | None = None, runtime: Runtime = Runtime()) -> Self:
        options, weights = layout.read(folder)
        if layer is not None and not 0 <= layer <= options["lstm"]["n_layers"]:
            raise InputError(f"ELMo has layers 0 to {options['lstm']['n_layers']}, not {layer}")
        return cls(options=options, weights=weights, layer=layer, runtime=runtime)

    @property
    def width(self) -> int:
        return int(2 * self.options["lstm"]["projection_dim"])

    @cached_property
    def fingerprint(self) -> str:
        arrays = (self.weights[name].tobytes() for name in sorted(self.weights))
        return digest(json.dumps([self.options, self.layer], sort_keys=True).encode(), *arrays)

    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        parts = [part for sentence in sentences for part in _cut(sentence, MAX_TOKENS)]
        return np.concatenate([self._encode(batch) for batch in _cut(parts, _SENTENCES_PER_BATCH)])

    def _encode(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        words, rows = as_rows(sentences)
        vectors = np.array(self._word_cache.lookup(words, self._embed))
        n_layers = self.options["lstm"]["n_layers"] if self.layer is None else self.layer
        network = BiLM(self.options, self.weights, matmul=matmul)
        return np.concatenate(network.contextualise(vectors, rows, n_layers), axis=1)

    def _embed(self, words: list[str]) -> list[np.ndarray]:
        """The character CNN, in double precision, so that a word's vector does not depend on its batch."""
        vectors: dict[str, np.ndarray] = {}
        for batch in _cut(sorted(words, key=len), _WORDS_PER_BATCH):
            vectors.update(zip(batch, self._cnn.embed(batch).astype(np.float32), strict=True))
        return [vectors[word] for word in words]

    @cached_property
    def _word_cache(self) -> Recent:
        return Recent(_MAX_CACHED_WORDS)

    @cached_property
    def _cnn(self) -> BiLM:
        names = (name for name in self.weights if not name.startswith("RNN"))
        return BiLM(self.options, {name: self.weights[name].astype(np.float64) for name in names})


def _cut(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
