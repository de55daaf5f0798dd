"""The files of a corpus, whether in a folder or still in its zip."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeAlias

from hsprofile import limits
from hsprofile.errors import InputError

_MAX_FOLDER_DEPTH = 6  # also ends a loop of links
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
Archive: TypeAlias = tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]


class File(NamedTuple):
    """`name` is relative to `root`, which is a folder or a zip."""

    root: str
    name: str
    size: int
    zipped: bool = False

    def __str__(self) -> str:
        return os.path.join(self.root, self.name)

    @property
    def folder(self) -> str:
        """The name of the folder that the file is in."""
        return self.name.rpartition("/")[0].rpartition("/")[2] or os.path.basename(self.root)

    def open(self) -> IO[bytes]:
        """The file's bytes as a stream."""
        if not self.zipped:
            return open(str(self), "rb")
        archive, members = _archive(self.root)
        return archive.open(members[self.name])

    def read(self) -> bytes:
        """All of a small file."""
        if cause := limits.excess(0, 0, self.size):
            raise InputError(cause)
        try:
            if not (self.zipped or os.path.isfile(str(self))):
                raise InputError("it is not a regular file")
            with self.open() as stream:
                return stream.read(self.size + 1)  # sized, so that a false header cannot unpack without bound
        except (OSError, *ZIP_ERRORS) as error:
            raise InputError(cause_of(error)) from error


def cause_of(error: Exception) -> str:
    """Why a read failed, without the path. zipfile's EOFError has no message."""
    return getattr(error, "strerror", None) or str(error) or "it is cut short"


def list_files(root: Path, exclude: Path | None = None) -> list[File]:
    """Everything but hidden files and the litter that macOS leaves in archives, and the file or folder `exclude`."""
    root = Path(os.path.abspath(root))
    if root.is_dir():
        return sorted(_walk(root, os.path.realpath(exclude) if exclude else None))
    if root.suffix.lower() != ".zip":
        return [File(str(root.parent), root.name, root.stat().st_size)]
    try:
        _, members = _archive(str(root))
    except ZIP_ERRORS as error:
        raise InputError(f"{root} is not a readable zip: {error}") from error
    if any(member.flag_bits & 1 for member in members.values()):
        raise InputError(f"{root} has a password: unzip it first")
    if sum(member.file_size for member in members.values()) > limits.max_unpacked(root.stat().st_size):
        raise InputError(f"{root} unpacks to over {limits.MAX_EXPANSION} times its size, which is the limit")
    wanted = (name for name in members if not (name.endswith("/") or any(map(_is_litter, PurePosixPath(name).parts))))
    return sorted(File(str(root), name, members[name].file_size, zipped=True) for name in wanted)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"  # ~$ begins Excel's lock


def _is_at(entry: os.DirEntry[str], path: str | None) -> bool:
    could_be = path is not None and (entry.is_dir() or entry.name == os.path.basename(path))  # resolving is slow
    return could_be and os.path.realpath(entry) == path


def _walk(root: Path, exclude: str | None, prefix: str = "") -> Iterator[File]:
    with os.scandir(root / prefix) as entries:
        for entry in entries:
            if _is_litter(entry.name) or _is_at(entry, exclude):
                continue
            if not entry.is_dir():
                yield File(str(root), prefix + entry.name, entry.stat().st_size if entry.is_file() else 0)
            elif prefix.count("/") < _MAX_FOLDER_DEPTH:
                yield from _walk(root, exclude, f"{prefix}{entry.name}/")


def _archive(path: str) -> Archive:
    """Kept open, because opening reads the whole index; for each process, because forks would share its offset."""
    status = os.stat(path)
    return _open_archive(path, (status.st_mtime_ns, status.st_size, os.getpid()))


@lru_cache(maxsize=1)
def _open_archive(path: str, version: tuple[int, ...]) -> Archive:
    archive = zipfile.ZipFile(path)
    # Some Windows tools put backslashes between folders.
    return archive, {member.filename.replace("\\", "/"): member for member in archive.infolist()}
