"""Any Hugging Face encoder, as vectors for words or for whole posts."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from hsprofile.encoders import hub
from hsprofile.encoders.base import Encoder
from hsprofile.encoders.cache import Recent, cached
from hsprofile.errors import InputError, ModelError, require
from hsprofile.progress import progress
from hsprofile.text.arrays import number
from hsprofile.text.masking import prose
from hsprofile.text.tokens import Sentence

DEVICE_VARIABLE = "HSPROFILE_DEVICE"
MAX_PIECES = 128
# Small enough on the CPU for a batch's activations to stay in cache.
_BATCH_PIECES = {"cpu": 1024, "gpu": 32768}
_POSTS_PER_COMMIT = 8192
_MAX_CACHED_POSTS = 65_536


def device() -> str:
    """The device that the user chose, or else a GPU if there is one."""
    if chosen := os.environ.get(DEVICE_VARIABLE):
        return chosen
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True, kw_only=True)
class Transformer(Encoder):
    """A reference to an encoder whose weights stay outside the saved model. `layer` counts from 1; None is the last."""

    name: str
    revision: str | None
    checksum: str = field(repr=False)
    hidden_width: int
    layer: int | None = None

    @classmethod
    def open(cls, name: str, *, layer: int | None = None) -> Self:
        """Pin the encoder in the folder `name`, or with that name on the hub."""
        folder = hub.locate(name, hub.REVISIONS.get(name))
        checksum = hub.checksum(folder)
        config = _read("AutoConfig", folder)
        if layer is not None and not 1 <= layer <= config.num_hidden_layers:
            raise InputError(f"{name} has layers 1 to {config.num_hidden_layers}, not {layer}")
        name, revision = (str(folder.resolve()), None) if Path(name).is_dir() else (name, folder.name)
        return cls(name=name, revision=revision, checksum=checksum, hidden_width=config.hidden_size, layer=layer)

    @property
    def width(self) -> int:
        return self.hidden_width

    @cached_property
    def _device(self) -> str:
        return device()

    @property
    def fingerprint(self) -> str:
        return json.dumps([self.checksum, self.layer, MAX_PIECES, "int8" if self._device == "cpu" else "float"])

    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """A word's vector is the mean of its pieces; a word that is cut off or has no piece gets zeros."""
        batch = self._tokenize([list(words) for words in sentences], is_split_into_words=True)
        vectors = [np.empty(0)] * len(sentences)
        for row, states in self._states(batch["input_ids"]):
            owns = np.arange(len(sentences[row]))[:, None] == np.array(batch.word_ids(row), float)
            vectors[row] = (owns / np.maximum(owns.sum(1, keepdims=True), 1)).astype(np.float32) @ states
        return np.concatenate(vectors)

    def post_vectors(self, posts: Sequence[str]) -> np.ndarray:
        """One unit-length row a post: the mean over its pieces."""
        return np.array(self._post_cache.lookup(posts, self._embed), np.float32).reshape(-1, self.width)

    @cached_property
    def _post_cache(self) -> Recent:
        return Recent(_MAX_CACHED_POSTS)

    def _embed(self, posts: list[str]) -> list[np.ndarray]:
        texts, rows = number(map(prose, posts))
        raw = []
        for start in progress(range(0, len(texts), _POSTS_PER_COMMIT), "encoding posts"):
            raw += cached(f"posts {self.fingerprint}", texts[start : start + _POSTS_PER_COMMIT], self._pool)
        return [np.frombuffer(raw[row], "<f4") for row in rows]

    def _pool(self, texts: Sequence[str]) -> list[bytes]:
        vectors = [b""] * len(texts)
        for row, states in self._states(self._tokenize(list(texts))["input_ids"]):
            total = states.sum(0)
            vectors[row] = (total / np.linalg.norm(total)).astype("<f4").tobytes()
        return vectors

    def _tokenize(self, inputs: list[Any], **options: bool) -> Any:
        tokenizer, _ = _load(self, self._device)
        return tokenizer(inputs, truncation=True, max_length=MAX_PIECES, return_attention_mask=False, **options)

    def _states(self, pieces: list[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Run batches of equal-length posts: no padding to pay for, and none to move a post's vector."""
        import torch

        _, network = _load(self, self._device)
        by_length = defaultdict(list)
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        for length, rows in sorted(by_length.items()):
            size = _BATCH_PIECES["cpu" if self._device == "cpu" else "gpu"] // length
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                with torch.inference_mode():
                    states = network(input_ids=torch.tensor([pieces[row] for row in batch], device=self._device))[0]
                yield from zip(batch, states.cpu().numpy(), strict=True)


@lru_cache(maxsize=2)
def _load(encoder: Transformer, device: str) -> tuple[Any, Any]:
    """The tokenizer and the network, once a process, however many languages and blocks share them."""
    transformers = require("transformers", extra="deep")
    from hsprofile.encoders.int8 import quantise

    folder = hub.locate(encoder.name, encoder.revision)
    if hub.checksum(folder) != encoder.checksum:
        raise ModelError(f"the encoder {encoder.name} has changed since this model was trained: restore it, or retrain")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    depth = {} if encoder.layer is None else {"num_hidden_layers": encoder.layer}
    network = _read("AutoModel", folder, dtype="float32", **depth).eval()
    if device == "cpu":
        quantise(network)
    try:
        network.to(device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"the device {device} cannot be used ({error}): try --device cpu") from error
    return _read("AutoTokenizer", folder, add_prefix_space=True), network


def _read(part: str, folder: Path, **options: Any) -> Any:
    loader = getattr(require("transformers", extra="deep"), part)
    try:
        return loader.from_pretrained(folder, **options)
    except Exception as error:  # each file format's library raises errors of its own
        cause = str(error).partition("\n")[0]
        raise ModelError(f"the encoder in {folder} cannot be loaded ({cause}): fetch it again") from error
