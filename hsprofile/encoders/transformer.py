"""Any Hugging Face encoder, as vectors for words or for whole posts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from hsprofile.encoders import hub
from hsprofile.encoders.base import Encoder
from hsprofile.encoders.cache import Recent, cached
from hsprofile.encoders.loading import read
from hsprofile.encoders.network import Network
from hsprofile.encoders.pooling import MAX_PIECES, Pooling
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import InputError, ModelError
from hsprofile.progress import progress
from hsprofile.text.arrays import number
from hsprofile.text.masking import prose
from hsprofile.text.tokens import Sentence

_POSTS_PER_COMMIT = 8192
_MAX_CACHED_POSTS = 65_536


@dataclass(frozen=True, kw_only=True)
class Transformer(Encoder):
    """A reference to an encoder whose weights stay outside the saved model.

    `layer` is a place in transformers' `hidden_states`, from 1; None is the last. An encoder is `legacy` in a model of
    format 1, and keeps the vectors that it had there: it takes the mean of 128 pieces, whatever its own settings say.
    """

    name: str
    revision: str | None
    checksum: str = field(repr=False)
    hidden_width: int
    layer: int | None = None
    legacy: bool = field(default=False, repr=False)

    @classmethod
    def open(cls, name: str, *, layer: int | None = None, runtime: Runtime = Runtime()) -> Self:
        """Pin the encoder in the folder `name`, or with that name on the hub."""
        folder = hub.locate(name, hub.REVISIONS.get(name), pooling=True)
        checksum = hub.checksum(folder)
        config = read("AutoConfig", folder)
        width, n_layers = getattr(config, "hidden_size", None), getattr(config, "num_hidden_layers", None)
        if not (width and n_layers):
            raise ModelError(f"{name} is a {config.model_type} model, which is not a text encoder: choose another")
        if layer is not None and not 1 <= layer <= n_layers:
            raise InputError(f"{name} has layers 1 to {n_layers}, not {layer}")
        name, revision = (str(folder.resolve()), None) if Path(name).is_dir() else (name, folder.name)
        return cls(name=name, revision=revision, checksum=checksum, hidden_width=width, layer=layer, runtime=runtime)

    @property
    def width(self) -> int:
        return self.hidden_width

    @property
    def post_width(self) -> int:
        """The length of a post's vector, which joins one part for each way of pooling."""
        return self.width * len(self._pooling.modes)

    @property
    def fingerprint(self) -> str:
        return json.dumps([self.checksum, self.layer, MAX_PIECES, "float" if self.is_on_gpu else "int8"])

    @property
    def is_on_gpu(self) -> bool:
        return self._device != "cpu"

    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """A word's vector is the mean of its pieces; a word that is cut off or has no piece gets zeros."""
        words = [list(map(_well_formed, sentence)) for sentence in sentences]
        batch = self._network.tokenize(words, max_pieces=MAX_PIECES, are_words=True)
        vectors = [np.empty(0)] * len(sentences)
        for row, states in self._network.states(batch["input_ids"]):
            owns = np.arange(len(sentences[row]))[:, None] == np.array(batch.word_ids(row), float)
            shares = owns / np.maximum(owns.sum(1, keepdims=True), 1)
            vectors[row] = shares.astype(np.float32) @ states
        return np.concatenate(vectors)

    def post_vectors(self, posts: Sequence[str]) -> np.ndarray:
        """One row of unit length a post: pooled as a sentence-transformers model says, or else its pieces' mean."""
        return np.array(self._post_cache.lookup(posts, self._embed), np.float32).reshape(-1, self.post_width)

    def _embed(self, posts: list[str]) -> list[np.ndarray]:
        texts, rows = number(_well_formed(prose(post)) for post in posts)
        raw = []
        for start in progress(range(0, len(texts), _POSTS_PER_COMMIT), "encoding posts"):
            part = texts[start : start + _POSTS_PER_COMMIT]
            raw += cached(self.runtime.cache, f"posts {self.fingerprint}", part, self._pool)
        return [np.frombuffer(raw[row], "<f4") for row in rows]

    def _pool(self, texts: Sequence[str]) -> list[bytes]:
        network, pooling = self._network, self._pooling
        prompted = [pooling.prompted(text) for text in ("", *texts)]
        prompt, *pieces = network.tokenize(prompted, max_pieces=pooling.max_pieces)["input_ids"]
        is_closed = bool(prompt) and prompt[-1] in network.tokenizer.all_special_ids
        n_prompt_pieces = len(prompt) - is_closed if pooling.prompt else 0
        vectors = [b""] * len(texts)
        for row, states in network.states(pieces):
            vectors[row] = pooling.pool(states, n_prompt_pieces).astype("<f4").tobytes()
        return vectors

    @cached_property
    def _post_cache(self) -> Recent:
        return Recent(_MAX_CACHED_POSTS)

    @cached_property
    def _device(self) -> str:
        return self.runtime.torch_device()

    @cached_property
    def _pooling(self) -> Pooling:
        return Pooling() if self.legacy else Pooling.read(hub.locate(self.name, self.revision, pooling=True))

    @property
    def _network(self) -> Network:
        return _load(self, self._device)


@lru_cache(maxsize=2)
def _load(encoder: Transformer, device: str) -> Network:
    """Once a process, however many languages and blocks share the encoder."""
    folder = hub.locate(encoder.name, encoder.revision, pooling=not encoder.legacy)
    if hub.checksum(folder, legacy=encoder.legacy) != encoder.checksum:
        raise ModelError(f"the encoder {encoder.name} has changed since this model was trained: restore it, or retrain")
    return Network.load(folder, device, layer=encoder.layer, legacy=encoder.legacy)


def _well_formed(text: str) -> str:
    """Without lone surrogates, which a Python string can hold and a tokenizer cannot take."""
    return text.encode(errors="ignore").decode()
