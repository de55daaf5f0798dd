"""Progress bars with the time left, drawn only on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from hsprofile.errors import on_command_line

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None, *, logged: bool = False) -> Iterable[T]:
    """With `logged`, a command whose messages go to a file or a pipe writes a line there for each tenth done."""
    if not sys.stderr.isatty():
        return _logged(items, label, total) if logged and total and on_command_line.get() else items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, leave=False, delay=1)


def _logged(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        if 10 * done // total > 10 * (done - 1) // total:
            print(f"{label}: {done} of {total}", file=sys.stderr, flush=True)
        yield item
