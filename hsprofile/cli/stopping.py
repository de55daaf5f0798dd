"""Ctrl-C, `kill`, `docker stop` and a closed terminal all end a command the same way: it cleans up, and exits."""

import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_CLEANING_SECONDS = 5
_STATUS = 130


class _Stop:
    """The signals' handler. It remembers them, because libraries turn a KeyboardInterrupt into errors of their own."""

    def __init__(self) -> None:
        self._process = os.getpid()
        self.asked_at: float | None = None

    def __call__(self, number: int, frame: FrameType | None) -> None:
        is_new_worker = os.getpid() != self._process
        is_cleaning = self.asked_at is not None and time.monotonic() - self.asked_at < _CLEANING_SECONDS
        if not (is_new_worker or is_cleaning):
            self.asked_at = time.monotonic()
            with suppress(KeyError, AttributeError):  # it is imported only for tables, and perhaps just now
                sys.modules["hsprofile.io.database"].interrupt_queries()
            raise KeyboardInterrupt


def stoppable(command: Callable[[], int]) -> int:
    """The command's status. It is 130 if a signal stops it. A signal that is ignored, as by nohup, stays so."""
    stop = _Stop()
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        return command()
    except BaseException:
        if stop.asked_at is None:
            raise
    finally:
        if stop.asked_at is None:
            for number, handler in before.items():
                signal.signal(number, handler)
    return _end()  # outside the `except`, whose traceback keeps the command's objects alive


def _end() -> int:
    gc.collect()  # closes the generators that were left midway, and with them their temporary folders
    with suppress(OSError):  # the terminal may be gone
        print("interrupted: nothing is left half-written. Run the command again to finish", file=sys.stderr, flush=True)
    if "hsprofile.run.processes" in sys.modules:
        os._exit(_STATUS)  # Python's own exit would wait for those workers, which end as soon as this process has
    return _STATUS
