"""Workers on a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from hsprofile.authors.model import Model
from hsprofile.errors import HsprofileError, require
from hsprofile.io.author import Shard
from hsprofile.run.task import Task, Workers, work

distributed: Any = require("distributed", extra="cluster")
_CONNECT_SECONDS, _WAIT_SECONDS = 10, 30


class Job(distributed.WorkerPlugin):  # type: ignore[misc]
    """The scheduler hands a plugin to each worker once, also to one that joins or restarts during the run."""

    def __init__(self, model: Model, task: Task[Any]) -> None:
        self.model, self.task = model, task


class Parcel:
    """Hides a shard from Dask, which would search it for tasks, and quote its posts in the log if a task failed."""

    def __init__(self, shard: Shard) -> None:
        self.shard = shard


@contextmanager
def cluster(model: Model, task: Task[Any], scheduler: str) -> Iterator[Workers]:
    """Shards travel in the tasks themselves, so no post is written to disk, and runs that overlap share nothing."""
    name = f"hsprofile-{uuid4().hex}"
    with _connect(scheduler) as client:

        def submit(shard: Shard) -> Callable[[], Any]:
            return partial(_result, client.submit(_work, name, Parcel(shard), pure=False))

        try:
            _send(client, scheduler, name, Job(model, task))
            yield Workers(sum(client.nthreads().values()), submit)
        finally:
            with suppress(Exception):  # the scheduler may be gone
                client.unregister_worker_plugin(name)


def _connect(scheduler: str) -> Any:
    try:
        return distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise HsprofileError(f"no Dask scheduler answers at {scheduler} ({error}): start `dask scheduler`") from error


def _send(client: Any, scheduler: str, name: str, job: Job) -> None:
    try:
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        client.register_plugin(job, name=name)
    except Exception as error:
        raise HsprofileError(
            f"the cluster at {scheduler} cannot take the model ({error}): start `dask worker {scheduler}`, "
            "with this release of hsprofile installed on the workers and the scheduler"
        ) from error


def _work(name: str, parcel: Parcel) -> Any:
    job = distributed.get_worker().plugins[name]
    return work(job.model, job.task, parcel.shard)


def _result(future: Any) -> Any:
    try:
        return future.result()
    except Exception as error:  # whatever a worker raised, or Dask's news that workers are gone
        raise HsprofileError(
            f"the cluster failed ({type(error).__name__}: {error}). Each worker needs this release of "
            "hsprofile, and a PAN corpus at the same path as here"
        ) from error
