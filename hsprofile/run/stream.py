"""Shards in, results out, in the input's order and with only a few shards in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from hsprofile.authors.model import Model
from hsprofile.encoders.transformer import Transformer, device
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
    shards = source.shards(_SHARD_BYTES[model.is_neural])
    by_shard = _by_shard(model, task, shards, jobs, scheduler)
    return progress(chain.from_iterable(by_shard), "authors", len(source))


def _by_shard(
    model: Model, task: Task[T], shards: Iterator[Shard], jobs: int | None, scheduler: str | None
) -> Iterator[list[T | Skipped]]:
    if scheduler:
        from hsprofile.run.cluster import cluster

        with cluster(model, task, scheduler) as workers:
            yield from _in_order(workers, shards)
        return
    head = list(islice(shards, 2))
    jobs = 1 if len(head) < 2 else jobs or _default_jobs(model)
    head += islice(shards, max(jobs - 2, 0))  # no more processes than shards
    if jobs == 1:
        yield from (work(model, task, shard) for shard in chain(head, shards))
        return
    from hsprofile.run.processes import processes

    with processes(model, task, len(head)) as workers:
        yield from _in_order(workers, chain(head, shards))


def _default_jobs(model: Model) -> int:
    from joblib import cpu_count  # heeds CPU affinity and a container's quota

    on_gpu = any(isinstance(encoder, Transformer) for encoder in model.encoders) and device() != "cpu"
    return 1 if on_gpu else int(cpu_count())


def _in_order(workers: Workers, shards: Iterable[Shard]) -> Iterator[Any]:
    pending: deque[Callable[[], Any]] = deque()
    for shard in shards:
        pending.append(workers.submit(shard))
        if len(pending) > 3 * workers.size:
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()
