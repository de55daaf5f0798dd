"""The whole network teaches its two shortcuts, the screen and the early head, to guess its logits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from hsprofile.posts.classifier import sigmoid
from hsprofile.posts.labels import KIND, N_OUTPUTS
from hsprofile.posts.pieces import runs
from hsprofile.posts.reader import Head, Reader
from hsprofile.posts.screen import BITS, Screen, hashed

_SCREEN_OUTPUTS = KIND.stop  # all but the target
_EPOCHS, _BATCH_SIZE, _RATE = 4, 256, 0.5
_RIDGE_PENALTY = 10.0


class Lesson(NamedTuple):
    texts: Sequence[str]
    early_vectors: np.ndarray  # what the early head pools
    logits: np.ndarray  # the whole network's


def lesson(reader: Reader, texts: Sequence[str]) -> Lesson:
    """The network's answers to these plain texts, which must each fit in one run of pieces."""
    width = len(reader.early.head.salience)

    def read(pieces: np.ndarray) -> np.ndarray:
        states = reader.early.states(pieces)
        return np.hstack([reader.early.head.pool(states), reader.final_logits(states)])

    answers = reader.each_run(read, [runs(reader.tokenizer.encode(text).ids)[0] for text in texts], width + N_OUTPUTS)
    return Lesson(texts, answers[:, :width], answers[:, width:])


def teach_early_head(head: Head, taught: Lesson, *, start: Head | None) -> Head:
    """Ridge regression on the logits. It shrinks towards `start`, so a short lesson does not undo an earlier one."""
    inputs = np.column_stack([taught.early_vectors, np.ones(len(taught.texts))])
    prior = np.column_stack([start.weights, start.bias]).T if start else np.zeros((inputs.shape[1], N_OUTPUTS))
    penalty = _RIDGE_PENALTY * np.eye(inputs.shape[1])
    change = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ (taught.logits - inputs @ prior))
    solution = (prior + change).astype(np.float32)
    return replace(head, weights=np.ascontiguousarray(solution[:-1].T), bias=solution[-1])


def teach_screen(taught: Lesson, *, start: Screen | None, seed: int) -> Screen:
    """Logistic regression on the network's probabilities, by AdaGrad (Duchi et al. 2011), going on from `start`."""
    wanted = _probabilities(taught.logits)
    if start:
        weights, bias = start.weights.astype(np.float32), start.bias.copy()
    else:
        weights, bias = np.zeros((1 << BITS, _SCREEN_OUTPUTS), np.float32), np.log(wanted.mean(0))
    order = np.random.default_rng(seed).permutation(len(wanted))
    batches = [order[first : first + _BATCH_SIZE] for first in range(0, len(order), _BATCH_SIZE)]
    features = [hashed([taught.texts[row] for row in rows]).matrix() for rows in batches]
    squares, bias_squares = np.ones_like(weights), np.ones_like(bias)
    for _ in range(_EPOCHS):
        for rows, matrix in zip(batches, features, strict=True):
            errors = _probabilities(matrix @ weights + bias) - wanted[rows]
            buckets = np.unique(matrix.indices)
            gradient = (matrix.T @ errors)[buckets]
            squares[buckets] += gradient**2
            weights[buckets] -= _RATE * gradient / np.sqrt(squares[buckets])
            if not start:  # a few posts of one's own say little about ordinary ones
                bias_squares += errors.sum(0) ** 2
                bias -= _RATE * errors.sum(0) / np.sqrt(bias_squares)
    return Screen(weights=weights.astype(np.float16), bias=bias)


def _probabilities(logits: np.ndarray) -> np.ndarray:
    return np.hstack([sigmoid(logits[:, : KIND.start]), softmax(logits[:, KIND], axis=1)])
