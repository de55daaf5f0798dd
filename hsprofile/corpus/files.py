"""The files of a corpus, whether in a folder or still in its zip."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hsprofile import limits
from hsprofile.errors import InputError

_MAX_FOLDER_DEPTH = 6  # also ends a loop of links
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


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

    def read(self) -> bytes:
        if cause := limits.excess(0, 0, self.size):
            raise InputError(cause)
        try:
            if not self.zipped:
                if not os.path.isfile(str(self)):
                    raise InputError("it is not a regular file")
                return Path(self.root, self.name).read_bytes()
            with _archive(self.root, os.stat(self.root).st_mtime_ns, os.getpid()).open(self.name) as member:
                return member.read(self.size + 1)  # sized, so that a false header cannot unpack without bound
        except (OSError, *ZIP_ERRORS) as error:
            raise InputError(getattr(error, "strerror", None) or str(error)) from error


def list_files(root: Path, exclude: Path | None = None) -> list[File]:
    """Everything but hidden files and the litter that macOS leaves in archives."""
    root = Path(os.path.abspath(root))
    if root.is_dir():
        return sorted(_walk(root, os.path.realpath(exclude) if exclude else None))
    if root.suffix.lower() != ".zip":
        return [File(str(root.parent), root.name, root.stat().st_size)]
    try:
        with zipfile.ZipFile(root) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    except ZIP_ERRORS as error:
        raise InputError(f"{root} is not a readable zip: {error}") from error
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{root} has a password: unzip it first")
    if sum(member.file_size for member in members) > limits.max_unpacked(root.stat().st_size):
        raise InputError(f"{root} unpacks to over {limits.MAX_EXPANSION} times its size, which is the limit")
    wanted = (member for member in members if not any(map(_is_litter, PurePosixPath(member.filename).parts)))
    return sorted(File(str(root), member.filename, member.file_size, zipped=True) for member in wanted)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _walk(root: Path, exclude: str | None, prefix: str = "") -> Iterator[File]:
    with os.scandir(root / prefix) as entries:
        for entry in entries:
            if _is_litter(entry.name):
                continue
            if not entry.is_dir():
                yield File(str(root), prefix + entry.name, entry.stat().st_size if entry.is_file() else 0)
            elif prefix.count("/") < _MAX_FOLDER_DEPTH and os.path.realpath(entry) != exclude:
                yield from _walk(root, exclude, f"{prefix}{entry.name}/")


@lru_cache(maxsize=1)
def _archive(path: str, modified: int, process: int) -> zipfile.ZipFile:
    """Kept open, because opening reads the whole index; for each process, because forks would share its offset."""
    return zipfile.ZipFile(path)
