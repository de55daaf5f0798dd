"""User2Vec's optimisation, for many authors and many settings at once.

For each author, minimise the mean of max(0, m - w.u + w~.u) over u. The word vectors are frozen, so only the
differences w - w~ matter. Every matrix product has the same shape whoever else is in the batch, which makes an
author's vector the same to the last bit in any company.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

BATCH_SIZE = 128
MAX_EPOCHS = 20
PATIENCE = 3
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


class Pairs(NamedTuple):
    """One author's rows of w - w~."""

    train: np.ndarray
    held_out: np.ndarray


class Setting(NamedTuple):
    rate: float
    margin: float


def hinge_loss(users: np.ndarray, pairs: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """The loss of each setting's vector."""
    return np.asarray(np.maximum(0, margins - users @ pairs.T).sum(1) / max(len(pairs), 1))


def hinge_gradient(users: np.ndarray, batches: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """The gradient of the summed loss, as authors by settings by width. Rows of padding are zeros and add nothing."""
    violated = users @ batches.transpose(0, 2, 1) < margins
    return np.asarray(-(violated.astype(np.float32) @ batches))


def fit_users(authors: Sequence[Pairs], settings: Sequence[Setting]) -> np.ndarray:
    """Adam from u = 0, keeping each vector's best epoch on the held-out pairs. Authors by settings by width."""
    order = np.argsort([-len(author.train) for author in authors])  # those with a batch left are always a prefix
    authors = [authors[i] for i in order]
    batches, sizes = _pad([author.train for author in authors])
    rates, margins = np.array(settings, np.float32).T[:, :, None]

    users, mean, square, best = np.zeros((4, len(authors), len(settings), batches.shape[-1]), np.float32)
    steps = np.zeros((len(authors), 1, 1))
    best_loss, waited = np.full(users.shape[:2], np.inf), np.zeros(users.shape[:2], int)
    for _ in range(MAX_EPOCHS):
        for step in range(batches.shape[1]):
            busy = slice(np.count_nonzero(sizes[:, step]))
            gradient = hinge_gradient(users[busy], batches[busy, step], margins) / sizes[busy, step, None, None]
            steps[busy] += 1
            mean[busy] += (1 - BETA_1) * (gradient - mean[busy])
            square[busy] += (1 - BETA_2) * (gradient**2 - square[busy])
            unbias_1, unbias_2 = ((1 - beta ** steps[busy]).astype(np.float32) for beta in (BETA_1, BETA_2))
            users[busy] -= rates / unbias_1 * mean[busy] / (np.sqrt(square[busy] / unbias_2) + EPSILON)
        loss = np.array([hinge_loss(u, author.held_out, margins) for u, author in zip(users, authors, strict=True)])
        better = (loss < best_loss) & (waited < PATIENCE)
        best[better], best_loss[better] = users[better], loss[better]
        waited = np.where(better, 0, waited + 1)
        if (waited >= PATIENCE).all():
            break
    return np.asarray(best[order.argsort()])


def _pad(authors: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Authors by steps by BATCH_SIZE by width, and how many rows of each batch are real."""
    n_steps, width = -(-len(authors[0]) // BATCH_SIZE), authors[0].shape[1]
    batches = np.zeros((len(authors), n_steps * BATCH_SIZE, width), np.float32)
    for padded, pairs in zip(batches, authors, strict=True):
        padded[: len(pairs)] = pairs
    left = np.array([len(pairs) for pairs in authors])[:, None] - BATCH_SIZE * np.arange(n_steps)
    return batches.reshape(len(authors), n_steps, BATCH_SIZE, width), left.clip(0, BATCH_SIZE).astype(np.float32)
