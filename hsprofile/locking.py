"""One run at a time for each output. The system frees a lock when its process ends, however that happens."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from hsprofile.errors import InputError


def followed(path: Path) -> Path:
    """Where a path leads. Runs that reach one output through different links then take the same lock."""
    real = Path(os.path.realpath(path))
    if any(part.is_symlink() for part in (real, *real.parents)):
        raise InputError(f"{path} leads into a loop of links: choose another output")
    return real


def lock_beside(target: Path) -> AbstractContextManager[None]:
    """For a file or folder that is replaced as a whole."""
    return _locked(target.with_name(f".{target.name}.lock"), target)


def lock_inside(folder: Path) -> AbstractContextManager[None]:
    """For a folder that is filled file by file. Its parent may be read-only, as on TIRA."""
    return _locked(followed(folder) / ".hsprofile.lock", folder)


@contextmanager
def _locked(path: Path, target: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(path, blocking=False).acquire()
    except Timeout:
        raise InputError(f"another run is writing {target}: wait for it, or choose another output") from None
    except OSError as error:
        error.filename = str(target)  # the user knows nothing of the lock's file
        raise
    with lock:
        try:
            yield
        finally:
            # Once released, the file may be the next run's. Windows refuses this, but there filelock removes it.
            with suppress(OSError):
                path.unlink()
