"""Compressed files."""

import bz2
import gzip
import io
import lzma
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.files import ZIP_ERRORS, cause_of, list_files

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".zst": zstd.open}


def inner_suffix(path: Path) -> str:
    """
    >>> inner_suffix(Path("posts.CSV.gz"))
    '.csv'
    """
    name = Path(path.name.lower())
    if name.suffix == ".zip":
        return Path(files[0].name).suffix.lower() if len(files := list_files(path)) == 1 else ".zip"
    return (name.with_suffix("") if name.suffix in _OPENERS else name).suffix


def _open(path: Path) -> Any:
    suffix = path.suffix.lower()
    return list_files(path)[0].unzip() if suffix == ".zip" else _OPENERS.get(suffix, open)(path, "rb")


def unpack(path: Path, *, text: bool) -> Iterator[bytes]:
    """The file's content in pieces, within the limit on expansion. In text, every kind of line end becomes LF."""
    allowed = limits.max_unpacked(path.stat().st_size)
    try:
        with _open(path) as file:
            # Latin-1 maps each byte to itself, so this only translates line ends.
            stream = io.TextIOWrapper(file, "latin-1", newline=None if text else "")
            while piece := stream.read(1 << 20):
                if (allowed := allowed - len(piece)) < 0:
                    raise InputError(
                        f"{path} unpacks to over {limits.MAX_EXPANSION} times its size, which is the limit"
                    )
                yield piece.encode("latin-1")
    except (OSError, lzma.LZMAError, zstd.ZstdError, *ZIP_ERRORS) as error:
        raise InputError(f"{path} cannot be read: {cause_of(error)}") from error
