"""The fine-tuned transformer, run in 8 bits by ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from hsprofile.cpus import usable_cpus
from hsprofile.posts.labels import ABUSE, BORDERLINE_KIND, HATE, HATEFUL_KIND, KIND, N_OUTPUTS
from hsprofile.posts.pieces import runs

if TYPE_CHECKING:
    from tokenizers import Tokenizer

OPEN = -1e9  # a gate that lets everything through
_BATCH_PIECES = 192  # few enough for a batch's activations to stay in the CPU's cache


@dataclass(frozen=True, repr=False, eq=False)
class Head:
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


@dataclass(frozen=True, repr=False, eq=False)
class Stage:
    """Some of the network's layers, as an ONNX graph, and the head that reads their states."""

    graph: np.ndarray  # its bytes
    head: Head

    def states(self, inputs: np.ndarray) -> np.ndarray:
        return np.asarray(self._session.run(None, {"input": inputs})[0])

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused already. The optimiser would add SkipLayerNormalization, which is several times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(self.graph.tobytes(), options, providers=["CPUExecutionProvider"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Stage, (self.graph, self.head)  # each process starts its own session


@dataclass(frozen=True, kw_only=True, eq=False)
class Reader:
    """Most texts are plainly harmless after the early layers. Only those that reach `gate` there are read on."""

    vocabulary: np.ndarray = field(repr=False)  # the bytes of a `tokenizers` file
    early: Stage = field(repr=False)
    late: Stage = field(repr=False)
    gate: float = OPEN

    @cached_property
    def tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        return Tokenizer.from_buffer(self.vocabulary.tobytes())

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """Plain texts by outputs. A text that takes several runs of pieces has the logits of its most hateful one."""
        by_text = [runs(self.tokenizer.encode(text).ids) for text in texts]
        by_run = self.each_run(self._read, [run for own in by_text for run in own], N_OUTPUTS)
        return worst_parts(by_run, [len(own) for own in by_text])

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

    def final_logits(self, early_states: np.ndarray) -> np.ndarray:
        """The hate logit is the mean of two opinions: the hate head's, and the kind head's for hate against no hate."""
        logits = self.late.head.logits(self.late.states(early_states))
        kinds = logits[:, KIND]
        against_harmless = kinds[:, HATEFUL_KIND] - np.logaddexp.reduce(kinds[:, BORDERLINE_KIND + 1 :], axis=1)
        logits[:, HATE] = (logits[:, HATE] + against_harmless) / 2
        return logits

    def _read(self, pieces: np.ndarray) -> np.ndarray:
        states = self.early.states(pieces)
        logits = self.early.head.logits(states)
        if (doubtful := logits[:, HATE] >= self.gate).any():
            logits[doubtful] = self.final_logits(states[doubtful])
        return logits


def worst_parts(logits: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    """Of each group of consecutive rows, the one with the highest hate logit, given the group's highest for abuse."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    ranked = np.lexsort((logits[:, HATE], groups))
    worst: np.ndarray = logits[ranked[np.cumsum(sizes, dtype=int) - 1]]
    np.maximum.at(worst[:, ABUSE], groups, logits[:, ABUSE])
    return worst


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
    return usable_cpus()
