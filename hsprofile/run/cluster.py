"""Workers on a Dask cluster."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4

from hsprofile.authors.model import Model
from hsprofile.errors import HsprofileError, require
from hsprofile.io.author import Shard
from hsprofile.io.table import SpilledShard, TableShard
from hsprofile.run.task import Task, Workers, work

distributed: Any = require("distributed", extra="cluster")
_CONNECT_SECONDS, _WAIT_SECONDS = 10, 30


class Job(distributed.WorkerPlugin):  # type: ignore[misc]
    """The scheduler hands a plugin to each worker once, also to one that joins or restarts during the run."""

    def __init__(self, model: Model, task: Task[Any]) -> None:
        self.model, self.task = model, task


def _work(name: str, shard: Shard) -> Any:
    job = distributed.get_worker().plugins[name]
    return work(job.model, job.task, shard)


@contextmanager
def cluster(model: Model, task: Task[Any], scheduler: str, scratch: Path) -> Iterator[Workers]:
    name, spill, numbers = f"hsprofile-{uuid4().hex}", scratch.resolve() / ".shards.partial", count()

    def submit(shard: Shard) -> Callable[[], Any]:
        if isinstance(shard, TableShard):
            spill.mkdir(exist_ok=True)
            shard = SpilledShard.of(shard, spill / f"{next(numbers)}.json")
        future = client.submit(_work, name, shard, pure=False)

        def result() -> Any:
            try:
                return future.result()
            except Exception as error:  # whatever a worker raised, or Dask's news that workers are gone
                raise HsprofileError(
                    f"the cluster failed ({type(error).__name__}: {error}). Each worker needs this release of "
                    "hsprofile, and the input and output folders at the same paths as here"
                ) from error
            finally:
                if isinstance(shard, SpilledShard):
                    shard.path.unlink(missing_ok=True)

        return result

    with _connect(scheduler) as client:
        try:
            try:
                client.wait_for_workers(1, timeout=_WAIT_SECONDS)
                client.register_plugin(Job(model, task), name=name)
            except Exception as error:
                raise HsprofileError(
                    f"the cluster at {scheduler} cannot take the model ({error}): start `dask worker {scheduler}`, "
                    "with this release of hsprofile installed on the workers and the scheduler"
                ) from error
            yield Workers(sum(client.nthreads().values()), submit)
        finally:
            shutil.rmtree(spill, ignore_errors=True)
            with suppress(Exception):
                client.unregister_worker_plugin(name)


def _connect(scheduler: str) -> Any:
    try:
        return distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise HsprofileError(f"no Dask scheduler answers at {scheduler} ({error}): start `dask scheduler`") from error
