"""ELMo as an encoder of feeds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

from hsprofile.encoders.base import Encoder
from hsprofile.encoders.cache import Recent, digest
from hsprofile.errors import InputError
from hsprofile.paper.elmo import layout
from hsprofile.paper.tokens import Sentence

_SENTENCES_PER_BATCH = 256
_WORDS_PER_BATCH = 128
_MAX_CACHED_WORDS = 30_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Elmo(Encoder):
    """`layer` 0 is the character CNN, then come the LSTM layers; None is the last."""

    options: dict[str, Any] = field(repr=False)
    weights: dict[str, np.ndarray] = field(repr=False)
    layer: int | None = None

    @classmethod
    def open(cls, folder: Path, *, layer: int | None = None) -> Self:
        options, weights = layout.read(folder)
        if layer is not None and not 0 <= layer <= options["lstm"]["n_layers"]:
            raise InputError(f"ELMo has layers 0 to {options['lstm']['n_layers']}, not {layer}")
        return cls(options=options, weights=weights, layer=layer)

    @property
    def width(self) -> int:
        return int(2 * self.options["lstm"]["projection_dim"])

    @cached_property
    def fingerprint(self) -> str:
        arrays = (self.weights[name].tobytes() for name in sorted(self.weights))
        return digest(json.dumps([self.options, self.layer], sort_keys=True).encode(), *arrays)

    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        starts = range(0, len(sentences), _SENTENCES_PER_BATCH)
        return np.concatenate([self._encode(sentences[start : start + _SENTENCES_PER_BATCH]) for start in starts])

    def _encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        import torch

        from hsprofile.paper.elmo.network import BEGIN, END, BiLM

        words = list(chain.from_iterable((BEGIN, *sentence, END) for sentence in sentences))
        network = BiLM(self.options, {name: torch.from_numpy(array) for name, array in self.weights.items()})
        n_layers = self.options["lstm"]["n_layers"] if self.layer is None else self.layer
        lengths = [len(sentence) + 2 for sentence in sentences]
        states = network.contextualise(torch.from_numpy(self._embed(words)), lengths, n_layers)
        return states.numpy()[[word not in (BEGIN, END) for word in words]]

    def _embed(self, words: list[str]) -> np.ndarray:
        """The character CNN, once a word. In double precision, so a word's vector does not depend on its batch."""
        return np.array(self._word_cache.lookup(words, self._embed_new))

    def _embed_new(self, words: list[str]) -> list[np.ndarray]:
        by_length, vectors = sorted(words, key=len), dict[str, np.ndarray]()
        for start in range(0, len(words), _WORDS_PER_BATCH):
            batch = by_length[start : start + _WORDS_PER_BATCH]
            vectors.update(zip(batch, self._cnn.embed(self._cnn.characters(batch)).float().numpy(), strict=True))
        return [vectors[word] for word in words]

    @cached_property
    def _word_cache(self) -> Recent:
        return Recent(_MAX_CACHED_WORDS)

    @cached_property
    def _cnn(self) -> Any:
        import torch

        from hsprofile.paper.elmo.network import BiLM

        names = (name for name in self.weights if not name.startswith("RNN"))
        return BiLM(self.options, {name: torch.from_numpy(self.weights[name]).double() for name in names})
