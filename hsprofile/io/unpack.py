"""A file's content as bytes or as text, whether or not it is compressed."""

import bz2
import codecs
import gzip
import io
import lzma
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.files import ZIP_ERRORS, File, cause_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LONG_WINDOW = {zstd.DecompressionParameter.window_log_max: 31}  # Reddit's dumps are packed with `zstd --long=31`
COMPRESSED: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": partial(zstd.open, options=_LONG_WINDOW),
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PIECE_BYTES = 1 << 18


def inner_suffix(name: str) -> str:
    """The suffix that says what a file holds.

    >>> inner_suffix("posts.CSV.gz")
    '.csv'
    """
    path = PurePosixPath(name.lower())
    return (path.with_suffix("") if path.suffix in COMPRESSED else path).suffix


def read_bytes(file: File) -> Iterator[bytes]:
    """The content in pieces, within the limit on expansion."""
    decompress = COMPRESSED.get(PurePosixPath(file.name.lower()).suffix, nullcontext)
    allowed = limits.max_unpacked(file.size)
    try:
        with file.open() as packed, decompress(packed) as stream:
            while piece := stream.read(_PIECE_BYTES):
                allowed -= len(piece)
                if allowed < 0:
                    raise InputError(f"it unpacks to over {limits.MAX_EXPANSION} times its size, which is the limit")
                yield piece
    except (OSError, lzma.LZMAError, zstd.ZstdError, *ZIP_ERRORS) as error:
        raise InputError(f"it cannot be read: {cause_of(error)}") from error


def read_text(file: File, encoding: str, *, may_be_cut: bool = False) -> Iterator[str]:
    """The text in pieces, with LF for every kind of line end. With `may_be_cut`, it may stop within a character."""
    pieces = read_bytes(file)
    head = next(pieces, b"")
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), encoding)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        yield from map(decoder.decode, chain([head], pieces))
        yield decoder.decode(b"", final=not may_be_cut)
    except UnicodeError as error:
        raise not_in(encoding) from error


def not_in(encoding: str) -> InputError:
    """The error for a file that is not text in this encoding."""
    name = encoding.upper().removesuffix("-SIG")
    return InputError(f"it is not {name} text: name its encoding, as in --encoding cp1252, or save it as UTF-8")


def whole_lines(pieces: Iterable[str], longest: int) -> Iterator[str]:
    """The same text in pieces that each end a line. DuckDB silently drops a line that is longer than two buffers."""
    unfinished: list[str] = []
    for piece in pieces:
        end = piece.rfind("\n") + 1
        if end:
            yield "".join([*unfinished, piece[:end]])
            unfinished.clear()
        unfinished.append(piece[end:])
        if sum(map(len, unfinished)) > longest:
            raise InputError(f"it has a line longer than the limit of {longest:,} bytes")
    if last := "".join(unfinished):
        yield last + "\n"
