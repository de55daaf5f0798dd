"""What the feature blocks ask of an encoder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from hsprofile.encoders.cache import cached
from hsprofile.encoders.runtime import Runtime
from hsprofile.text.tokens import Sentence


@dataclass(frozen=True, kw_only=True, eq=False)
class Encoder(ABC):
    """Frozen word vectors. Subclasses are frozen dataclasses, whose fields are what a saved model stores."""

    runtime: Runtime = field(default=Runtime(), repr=False, compare=False, metadata={"saved": False})

    @property
    @abstractmethod
    def width(self) -> int:
        """The length of a vector."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes whenever the vectors would."""

    @property
    def is_on_gpu(self) -> bool:
        return False

    @abstractmethod
    def encode(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """One row for each token of the non-empty `sentences`, in order."""

    def word_vectors(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """`encode` for one feed, through the cache. Always rounded to the cache's precision, so a hit equals a miss."""
        if not sentences:
            return np.zeros((0, self.width), np.float32)
        text = "\n".join(map(" ".join, sentences))

        def encode(_: Sequence[str]) -> list[bytes]:
            return [self.encode(sentences).astype("<f2").tobytes()]

        [raw] = cached(self.runtime.cache, f"words {self.fingerprint}", [text], encode)
        return np.frombuffer(raw, "<f2").reshape(-1, self.width).astype(np.float32)

    def pruned(self, words: Sequence[str]) -> Self:
        """This encoder without any word list beyond `words`, fit to be saved."""
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # immutable, and large: scikit-learn's clone need not copy it

    def __getstate__(self) -> dict[str, Any]:
        # Each process builds its own networks and caches.
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}
