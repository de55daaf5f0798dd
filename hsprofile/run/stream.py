"""Shards in, results out, in the input's order and with only a few shards in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from hsprofile.authors.model import Model
from hsprofile.cpus import usable_cpus
from hsprofile.io.author import Shard, Source
from hsprofile.progress import progress
from hsprofile.records import Skipped
from hsprofile.run.task import Task, Workers, work

T = TypeVar("T")

# About a second's work with a neural encoder; without one, enough text for most words to recur.
_SHARD_BYTES = {True: 200_000, False: 1_500_000}


def results(
    model: Model, task: Task[T], source: Source, *, jobs: int | None, scheduler: str | None
) -> Iterable[T | Skipped]:
    """One result an author. A cluster's workers read a PAN corpus's files themselves."""
    if scheduler:
        by_shard = _on_cluster(model, task, source, scheduler)
    else:
        by_shard = _on_this_machine(model, task, source, jobs or _default_jobs(model))
    return progress(chain.from_iterable(by_shard), "authors", len(source))


def _on_cluster(model: Model, task: Task[T], source: Source, scheduler: str) -> Iterator[list[T | Skipped]]:
    from hsprofile.run.cluster import cluster

    with cluster(model, task, scheduler) as workers:
        yield from _in_order(workers, _even_shards(model, source, workers.size))


def _on_this_machine(model: Model, task: Task[T], source: Source, jobs: int) -> Iterator[list[T | Skipped]]:
    shards = _even_shards(model, source, jobs)
    first_round = list(islice(shards, jobs))  # no more processes than shards
    if len(first_round) < 2:
        yield from (work(model, task, shard) for shard in chain(first_round, shards))
        return
    from hsprofile.run.processes import processes

    with processes(model, task, len(first_round)) as workers:
        yield from _in_order(workers, chain(first_round, shards))


def _even_shards(model: Model, source: Source, n_workers: int) -> Iterator[Shard]:
    """The same number for each worker, so that none is idle at the end, but none too small to be worth sending."""
    largest = _SHARD_BYTES[model.is_neural]
    n_rounds = source.n_bytes // (largest * n_workers) + 1
    even_size = source.n_bytes // (n_rounds * n_workers) + 1
    return source.shards(max(even_size, largest // 4))


def _default_jobs(model: Model) -> int:
    on_gpu = any(encoder.is_on_gpu for encoder in model.encoders)
    return 1 if on_gpu else usable_cpus()


def _in_order(workers: Workers, shards: Iterable[Shard]) -> Iterator[Any]:
    pending: deque[Callable[[], Any]] = deque()
    for shard in shards:
        pending.append(workers.submit(shard))
        if len(pending) > 3 * workers.size:
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()
