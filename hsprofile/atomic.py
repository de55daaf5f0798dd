"""Files and folders that appear whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from hsprofile.errors import InputError
from hsprofile.locking import followed, lock_beside


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """A private folder beside `target`. Its name is fixed, so the next run clears what a killed one left."""
    stage = target.with_name(f".{target.name}.partial")
    with lock_beside(target):
        try:
            shutil.rmtree(stage, ignore_errors=True)
            stage.mkdir(mode=0o700)
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A path to write, which replaces `target` if the block ends well. Its folder is free for scratch files."""
    real = followed(target)
    if real.exists() and not real.is_file():
        raise InputError(f"{target} is not a file: name a file to write")
    with _staged(real) as stage:
        draft = stage / target.name  # the name that was given decides the format, wherever a link leads
        yield draft
        _flush(draft)
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)


def check_replaceable(target: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """Also tries writing there, so that a long job can fail before it starts."""
    if target.exists() and not (target.is_dir() and (is_ours(target) or not any(target.iterdir()))):
        raise InputError(f"{target} exists and is not {kind}, so it is left alone: choose another folder")
    with _staged(followed(target)):
        pass


def write_folder(target: Path, fill: Callable[[Path], None]) -> Path | None:
    """Have `fill` write a folder, then put it at `target`. Returns where the folder that was there has gone."""
    target = followed(target)
    with _staged(target) as stage:
        new = stage / "new"
        new.mkdir()
        fill(new)
        for path in new.iterdir():
            _flush(path)
        if not (target.exists() and any(target.iterdir())):
            new.replace(target)
            return None
        stamp = f"{target.name}.backup-{datetime.now():%Y%m%d-%H%M%S}"
        names = (target.with_name(f"{stamp}-{n}" if n else stamp) for n in count())
        backup = next(name for name in names if not name.exists())
        new.rename(backup)
        _exchange(backup, target)
        (backup / ".gitignore").write_text("*\n")
        return backup


def _exchange(one: Path, other: Path) -> None:
    """Swap two folders. In one step where the system can, so that a kill never finds `other` missing."""
    import ctypes

    at_working_folder, exchange = -100, 2  # AT_FDCWD and RENAME_EXCHANGE, from Linux's headers
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    if rename is None or rename(at_working_folder, bytes(one), at_working_folder, bytes(other), exchange):
        aside = other.rename(one.with_name(f"{one.name}-old"))
        one.rename(other)
        aside.rename(one)
