"""Workers on this machine."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Any

from hsprofile.authors.model import Model
from hsprofile.errors import HsprofileError
from hsprofile.io.author import Shard
from hsprofile.run.task import Task, Workers, work

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there
_job: tuple[Model, Task[Any]]


@contextmanager
def processes(model: Model, task: Task[Any], size: int) -> Iterator[Workers]:
    """Each worker is given the model once. If the block fails or is interrupted, they are not waited for."""
    if sys.platform == "win32":
        size = min(size, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(size, initializer=_start, initargs=(model, task))
    finished = False
    try:
        yield Workers(size, lambda shard: pool.submit(_work, shard).result)
        finished = True
    except BrokenProcessPool as error:
        raise HsprofileError("a worker was killed, perhaps for want of memory: run again with fewer --jobs") from error
    finally:
        pool.shutdown(wait=finished, cancel_futures=True)


def _start(model: Model, task: Task[Any]) -> None:
    global _job
    _job = model, task
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP"):  # a terminal sends these to the parent too, which ends the run
            signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(shard: Shard) -> Any:
    return work(*_job, shard)
