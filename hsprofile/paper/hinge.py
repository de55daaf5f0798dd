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


class Adam:
    """Kingma and Ba (2015), for vectors that are authors by settings by width. Each author counts their own steps."""

    def __init__(self, shape: tuple[int, ...], rates: np.ndarray) -> None:
        self.rates = rates
        self.mean, self.square = np.zeros((2, *shape), np.float32)
        self.n_steps = np.zeros((shape[0], 1, 1))

    def step(self, gradient: np.ndarray) -> np.ndarray:
        """What to subtract from the vectors of the first `len(gradient)` authors."""
        mean, square, n_steps = (state[: len(gradient)] for state in (self.mean, self.square, self.n_steps))
        n_steps += 1
        mean += (1 - BETA_1) * (gradient - mean)
        square += (1 - BETA_2) * (gradient**2 - square)
        mean_bias = (1 - BETA_1**n_steps).astype(np.float32)
        square_bias = (1 - BETA_2**n_steps).astype(np.float32)
        return np.asarray(self.rates / mean_bias * mean / (np.sqrt(square / square_bias) + EPSILON))


def fit_users(authors: Sequence[Pairs], settings: Sequence[Setting]) -> np.ndarray:
    """Adam from u = 0, keeping each vector's best epoch on the held-out pairs. Authors by settings by width."""
    order = np.argsort([-len(author.train) for author in authors])  # those with a batch left are always a prefix
    authors = [authors[i] for i in order]
    batches, sizes = _pad([author.train for author in authors])
    rates, margins = np.array(settings, np.float32).T[:, :, None]

    users = np.zeros((len(authors), len(settings), batches.shape[-1]), np.float32)
    optimiser = Adam(users.shape, rates)
    best = users.copy()
    best_loss = np.full(users.shape[:2], np.inf)
    waited = np.zeros(users.shape[:2], int)
    for _ in range(MAX_EPOCHS):
        for step in range(batches.shape[1]):
            busy = slice(np.count_nonzero(sizes[:, step]))
            summed = hinge_gradient(users[busy], batches[busy, step], margins)
            users[busy] -= optimiser.step(summed / sizes[busy, step, None, None])
        loss = np.array([hinge_loss(u, author.held_out, margins) for u, author in zip(users, authors, strict=True)])
        better = (loss < best_loss) & (waited < PATIENCE)
        best[better] = users[better]
        best_loss[better] = loss[better]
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
