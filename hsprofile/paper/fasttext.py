"""fastText vectors (Bojanowski et al. 2017), read or trained with gensim."""

import json
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy

from hsprofile.encoders.base import Encoder
from hsprofile.encoders.cache import cached, digest
from hsprofile.errors import InputError, ModelError, require
from hsprofile.text.arrays import number
from hsprofile.text.tokens import Sentence

# One worker, because gensim's threads race and the result would not repeat.
TRAINING = {"sg": 1, "vector_size": 400, "min_count": 5, "bucket": 50_000, "epochs": 3, "workers": 1, "seed": 0}
# A .bin file's width, buckets and words, from fastText's source. Old files lack the magic number and the version.
_MAGIC = struct.pack("<i", 793712314)
_HEADER = struct.Struct("<i28xi24xi")
_MAX_WIDTH = 100_000


@dataclass(frozen=True, kw_only=True, eq=False)
class FastText(Encoder):
    """A word outside `words` is the mean of its subwords, or zeros if the vectors came without subwords."""

    words: list[str] = field(repr=False)
    vectors: np.ndarray = field(repr=False)
    subwords: np.ndarray = field(repr=False)
    min_n: int
    max_n: int

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read Facebook's `.bin` or the text format, `.vec`."""
        models = require("gensim.models", extra="train")
        binary = ".bin" in (suffix.lower() for suffix in path.suffixes)
        load = models.fasttext.load_facebook_vectors if binary else models.KeyedVectors.load_word2vec_format
        try:
            if binary:
                _check_whole(path)
            return cls._of(load(str(path)))
        except (OSError, ValueError, EOFError, NotImplementedError, AssertionError, struct.error) as error:
            raise ModelError(f"{path} is not a fastText .bin or .vec file: {error}") from error

    @classmethod
    def train(cls, sentences: Iterable[Sentence], *, cache: Path | None = None, **settings: int) -> Self:
        """Skip-gram vectors from the distinct sentences, through the cache."""
        distinct, settings = sorted(set(filter(None, sentences))), TRAINING | settings

        def fit(_: Sequence[str]) -> list[bytes]:
            try:
                model = cls._of(require("gensim.models", extra="train").FastText(distinct, **settings).wv)
            except RuntimeError as error:  # gensim's way of saying that no word is frequent enough
                raise InputError(f"{len(distinct)} posts are too few to train fastText on") from error
            text = np.frombuffer(json.dumps([model.words, model.min_n, model.max_n]).encode(), np.uint8)
            return [safetensors.numpy.save({"text": text, "vectors": model.vectors, "subwords": model.subwords})]

        [raw] = cached(cache, f"fasttext {settings}", ["\n".join(map(" ".join, distinct))], fit)
        arrays = safetensors.numpy.load(raw)
        words, min_n, max_n = json.loads(arrays["text"].tobytes())
        return cls(words=words, vectors=arrays["vectors"], subwords=arrays["subwords"], min_n=min_n, max_n=max_n)

    @classmethod
    def _of(cls, keyed: Any) -> Self:
        return cls(
            words=list(keyed.index_to_key),
            vectors=keyed.vectors,
            subwords=getattr(keyed, "vectors_ngrams", keyed.vectors[:0]),
            min_n=getattr(keyed, "min_n", 0),
            max_n=getattr(keyed, "max_n", 0),
        )

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def fingerprint(self) -> str:
        settings = json.dumps([self.words, self.min_n, self.max_n]).encode()
        return digest(settings, self.vectors.tobytes(), self.subwords.tobytes())

    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        types, ids = number(chain.from_iterable(sentences))
        return np.array([self._vector(word) for word in types], np.float32).take(ids, 0)

    def pruned(self, words: Sequence[str]) -> Self:
        kept = [word for word in words if word in self._rows]
        return replace(self, words=kept, vectors=self.vectors[[self._rows[word] for word in kept]])

    def _vector(self, word: str) -> np.ndarray:
        if word in self._rows:
            return np.asarray(self.vectors[self._rows[word]])
        buckets = []
        if len(self.subwords):
            hashes = require("gensim.models.fasttext", extra="train").ft_ngram_hashes
            buckets = hashes(word, self.min_n, self.max_n, len(self.subwords))
        return np.asarray(self.subwords[buckets].sum(0) / max(len(buckets), 1))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def _check_whole(path: Path) -> None:
    """gensim never returns from a file that ends within its word list."""
    with require("gensim.utils", extra="train").open(str(path), "rb") as file:
        start = file.read(8 + _HEADER.size)
    width, n_buckets, n_words = _HEADER.unpack_from(start, 8 if start.startswith(_MAGIC) else 0)
    if not (0 < width <= _MAX_WIDTH and n_buckets >= 0 and n_words > 0):
        raise ValueError("it does not start as one")
    if path.suffix.lower() == ".bin" and path.stat().st_size < 4 * width * (n_buckets + n_words):
        raise ValueError("it is cut short")
