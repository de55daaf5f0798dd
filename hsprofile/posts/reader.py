"""The fine-tuned transformer, run in 8 bits by ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hsprofile.posts.labels import HATE, N_OUTPUTS
from hsprofile.posts.pieces import runs

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_BATCH_PIECES = 192  # few enough for a batch's activations to stay in the CPU's cache


class Head(NamedTuple):
    """Attention pooling and a linear layer. einsum, unlike BLAS, gives a row the same last bits in any batch."""

    salience: np.ndarray
    weights: np.ndarray  # outputs by width
    bias: np.ndarray

    def pool(self, states: np.ndarray) -> np.ndarray:
        scores = np.einsum("btw,w->bt", states, self.salience)
        shares = np.exp(scores - scores.max(1, keepdims=True))
        return np.asarray(np.einsum("bt,btw->bw", shares / shares.sum(1, keepdims=True), states))

    def logits(self, states: np.ndarray) -> np.ndarray:
        return np.asarray(np.einsum("bw,ow->bo", self.pool(states), self.weights) + self.bias)


class Stage(NamedTuple):
    """Some of the network's layers, as an ONNX graph, and the head that reads their states."""

    graph: bytes
    head: Head

    def states(self, inputs: np.ndarray) -> np.ndarray:
        return np.asarray(_session(self.graph).run(None, {"input": inputs})[0])


@dataclass(frozen=True, kw_only=True, eq=False)
class Reader:
    """Most texts are plainly harmless after the early layers. Only those that reach `gate` there go through the rest."""

    vocabulary: str = field(repr=False)  # a `tokenizers` file
    early: Stage = field(repr=False)
    late: Stage = field(repr=False)
    gate: float = -np.inf

    @property
    def tokenizer(self) -> "Tokenizer":
        return _tokenizer(self.vocabulary)

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """Plain texts by outputs. A text that takes several runs of pieces has the logits of its most hateful one."""
        by_text = [runs(self.tokenizer.encode(text).ids) for text in texts]
        by_run = self.each_run(self._read, [run for own in by_text for run in own], N_OUTPUTS)
        return most_hateful(by_run, [len(own) for own in by_text])

    def each_run(self, read: Callable[[np.ndarray], np.ndarray], pieces: Sequence[list[int]], width: int) -> np.ndarray:
        """`read` on batches of runs of equal length: no padding to pay for, and none to move a score."""
        results = np.empty((len(pieces), width), np.float32)

        def fill(rows: list[int]) -> None:
            results[rows] = read(np.array([pieces[row] for row in rows], np.int64))

        if batches := list(_batches(pieces)):
            fill(batches.pop())  # starts the sessions before any thread can start its own
        with ThreadPoolExecutor(_n_threads()) as pool:
            list(pool.map(fill, batches))
        return results

    def _read(self, pieces: np.ndarray) -> np.ndarray:
        states = self.early.states(pieces)
        logits = self.early.head.logits(states)
        if (doubtful := logits[:, HATE] >= self.gate).any():
            logits[doubtful] = self.late.head.logits(self.late.states(states[doubtful]))
        return logits


def most_hateful(logits: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    """Of each group of consecutive rows, the one with the highest hate logit."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    ranked = np.lexsort((logits[:, HATE], groups))
    return np.asarray(logits[ranked[np.cumsum(sizes, dtype=int) - 1]])


def _batches(pieces: Sequence[list[int]]) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for row, run in enumerate(pieces):
        by_length[len(run)].append(row)
    for length, rows in by_length.items():
        size = _BATCH_PIECES // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _n_threads() -> int:
    """Heeds OMP_NUM_THREADS, as the numerical libraries do: commands that run one process a CPU set it to 1."""
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(1, int(limit))
    from joblib import cpu_count

    return int(cpu_count())


@lru_cache(maxsize=2)
def _tokenizer(vocabulary: str) -> "Tokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_str(vocabulary)


@lru_cache(maxsize=4)
def _session(graph: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The graph is fused already. The optimiser would add SkipLayerNormalization, which is several times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
